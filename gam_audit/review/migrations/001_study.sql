CREATE TABLE study (
    design TEXT NOT NULL,
    phase TEXT NOT NULL CHECK (phase IN ('writing', 'grading', 'guessing', 'closed', 'unblinded'))
);

CREATE TABLE events (time TEXT NOT NULL, what TEXT NOT NULL);

CREATE TABLE reviewers (
    name TEXT PRIMARY KEY,
    token TEXT UNIQUE,
    csrf TEXT NOT NULL,
    locked INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE items (id TEXT PRIMARY KEY, chart TEXT NOT NULL, note TEXT NOT NULL);

-- A row of writings or ratings is made empty when the work is shared out, and filled in later.
CREATE TABLE writings (
    reviewer TEXT NOT NULL REFERENCES reviewers,
    position INTEGER NOT NULL,
    chart TEXT NOT NULL,
    notes TEXT NOT NULL DEFAULT '[]',
    ordinary INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    page TEXT,
    done INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (reviewer, position)
) WITHOUT ROWID;

CREATE TABLE ratings (
    reviewer TEXT NOT NULL REFERENCES reviewers,
    position INTEGER NOT NULL,
    item TEXT NOT NULL REFERENCES items,
    anomaly INTEGER CHECK (anomaly BETWEEN 0 AND 4),
    explanation INTEGER CHECK (explanation BETWEEN 0 AND 4),
    guess TEXT CHECK (guess IN ('person', 'computer', 'unsure')),
    PRIMARY KEY (reviewer, position)
) WITHOUT ROWID;

-- The key. The web server's connection cannot read these two tables.
CREATE TABLE arms (arm TEXT NOT NULL);

CREATE TABLE claims (
    item TEXT NOT NULL REFERENCES items,
    author TEXT NOT NULL,
    name TEXT NOT NULL,
    finding TEXT,
    status TEXT,
    shortened INTEGER NOT NULL,
    PRIMARY KEY (item, author, name)
);
