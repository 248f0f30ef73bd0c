import pytest

from gam_audit import BayesianNetwork

# Smoking and dust lead to disease, which shows on a scan and brings a cough.
CLINIC = """network clinic { }
variable smoker { type discrete [ 2 ] { yes, no }; }
variable dust { type discrete [ 3 ] { <5, 5-12, 12+ }; }
variable disease { type discrete [ 2 ] { yes, no }; }
variable scan { type discrete [ 2 ] { clear, Asy/Patch }; }
variable cough { type discrete [ 2 ] { yes, no }; }
probability ( smoker ) { table 0.4, 0.6; }
probability ( dust ) { table 0.5, 0.3, 0.2; }
probability ( disease | smoker, dust ) {
  (yes, <5) 0.3, 0.7;
  (no, <5) 0.05, 0.95;
  (yes, 5-12) 0.6, 0.4;
  (no, 5-12) 0.2, 0.8;
  (yes, 12+) 0.9, 0.1;
  (no, 12+) 0.5, 0.5;
}
probability ( scan | disease ) { (yes) 0.2, 0.8; (no) 1.0, 0.0; }
probability ( cough | disease ) { (yes) 0.7, 0.3; (no) 0.1, 0.9; }
"""


@pytest.fixture
def clinic_file(tmp_path):
    path = tmp_path / "clinic.bif"
    path.write_text(CLINIC)
    return path


@pytest.fixture
def clinic(clinic_file):
    return BayesianNetwork.load(clinic_file)
