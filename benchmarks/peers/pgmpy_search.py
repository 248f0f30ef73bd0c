"""pgmpy's hill climbing on each CSV file named, as JSON lines. Run it with pgmpy's own Python."""

import json
import sys
import time

import pandas as pd
from pgmpy.causal_discovery import HillClimbSearch


def main() -> None:
    for path in sys.argv[1:]:
        frame = pd.read_csv(path, dtype="category", keep_default_na=False)
        start = time.perf_counter()
        search = HillClimbSearch(scoring_method="bdeu", return_type="dag", show_progress=False)
        edges = list(search.fit(frame).causal_graph_.edges())
        print(json.dumps({"edges": edges, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
