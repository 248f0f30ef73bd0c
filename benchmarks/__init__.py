"""The measurements behind docs/results.md. `python -m benchmarks` lists them.

Install with `pip install -e ".[test,benchmarks]"`. Public tables that may not be redistributed are
read from the folder that GAM_AUDIT_DATA names, here and in the tests:

    support2.csv.gz                Knaus et al., Ann Intern Med 1995;122:191
    rhc.csv                        Connors et al., JAMA 1996;276:889
    gusto.csv.gz                   GUSTO Investigators, NEJM 1993;329:673
    pima.csv                       NIDDK; Smith et al. 1988
    diabetes130.csv.gz             Strack et al. 2014
    native/pbc.sav                 The Mayo PBC trial
    pneumonia-model.json           GAM Changer (InterpretML, MIT); Caruana et al., KDD 2015
    aim94_decisions_derived.csv    AIM-94, provided by Michael Kahn, Washington University
    sachs/                         Sachs et al., Science 2005;308:523
    bif/                           The bnlearn repository
    cran/                          Tables of R packages; field/reported.yaml credits each

SUPPORT2 and rhc are from hbiostat.org/data, courtesy of the Vanderbilt University Department of
Biostatistics. The artifacts of the first seven were known while the checks were written, so the
tests that find them are checks and not blind trials.
"""
