"""Four simulated cohorts of twenty features, half of them innocent: two to tune on, two to report.

The innocent include real patterns that a careless reader would flag: U shapes, true zeros,
ceilings, rounded readings, and drugs that really protect.
"""

# One feature a line reads as a table.
# ruff: noqa: E501

from benchmarks.llm.plants import (
    PARADOX,
    Design,
    Feature,
    bell,
    capped,
    converted,
    gives_away,
    graded,
    line,
    ordered_for_the_sick,
    overwritten,
    rescued,
    saturating,
    skewed,
    treated,
    u_shape,
    when,
    yes,
)
from gam_audit.components.finding import Cause

CODE: Cause = "missing-value code"
FILLED: Cause = "imputation"

# fmt: off
SEPSIS = Design("sepsis", "Adults admitted to intensive care with sepsis; values from the first day.", "Death in hospital", 0.27, (
    Feature("age", "Age", "years", bell(64, 13, low=18), line(0.35)),
    Feature("sodium", "Serum sodium", "mmol/L", bell(138, 5), u_shape(0.14)),
    Feature("gcs", "Glasgow coma scale", "", bell(13.5, 3.5, low=3, high=15), line(-0.3), load=-0.25),
    Feature("ventilated", "Invasive ventilation", "", yes(0.35), when(0.35, 0.8)),
    Feature("height", "Height", "cm", bell(169, 10), line(0), load=0),
    Feature("bilirubin", "Total bilirubin", "mg/dL", skewed(1, 0.8, 0.1), saturating(0.45)),
    Feature("norepinephrine", "Norepinephrine dose", "µg/kg/min", skewed(0.2, 0.8, 0.01, zeros=0.45), line(0.3)),
    Feature("wbc", "White cell count", "10^9/L", skewed(12, 0.5, 0.1), u_shape(0.15, 0.2)),
    Feature("source", "Source of infection", "", graded(urinary=0.25, skin=0.1, lung=0.4, abdomen=0.25), saturating(0.3)),
    Feature("early_antibiotics", "Antibiotics within one hour", "", yes(0.4), when(0.4, -0.35), load=0),
    Feature("creatinine", "Serum creatinine", "mg/dL", skewed(1.6, 0.7, 0.1), line(0.4), rescued(3.5, 5.5, 1.5)),
    Feature("hemoglobin", "Haemoglobin", "g/dL", bell(9.4, 1.9, 0.1, low=3), line(-0.35), treated(7, 0.9), load=-0.25),
    Feature("glucose", "Blood glucose", "mg/dL", skewed(150, 0.35), line(0.35), treated(180, -0.8)),
    Feature("albumin", "Serum albumin", "g/dL", bell(2.9, 0.55, 0.1, low=1), line(-0.35), overwritten(3.5, 0.25, 0.1, FILLED), load=-0.25),
    Feature("heart_rate", "Heart rate", "beats/min", bell(102, 18), line(0.25), overwritten(0, 0.06, -0.2, CODE)),
    Feature("temperature", "Body temperature", "°C", bell(37.8, 0.9, 0.1), u_shape(0.2, 0.4), converted(1.8, 32, 0.05, 45)),
    Feature("troponin", "Troponin T", "ng/L", skewed(40, 1), line(0.3), ordered_for_the_sick(0.45, 0.8)),
    Feature("destination", "Where the patient went from intensive care", "", graded(ward=0.6, step_down_unit=0.3, other_hospital=0.1), line(0), gives_away("mortuary", 0.05)),
    Feature("cirrhosis", "Liver cirrhosis", "", yes(0.14), when(0.14, -0.6), PARADOX),
    Feature("lactate", "Serum lactate", "mmol/L", skewed(2.4, 0.6, 0.1), line(-0.3), PARADOX),
))

HEART_FAILURE = Design("heart-failure", "Adults discharged after acute heart failure; values at discharge.", "Death within a year", 0.24, (
    Feature("sbp", "Systolic blood pressure", "mmHg", bell(124, 19, 5, low=70), saturating(-0.35), load=-0.25),
    Feature("nyha", "NYHA class", "", graded(I=0.1, II=0.4, III=0.38, IV=0.12), line(0.35)),
    Feature("beta_blocker", "Beta blocker prescribed", "", yes(0.7), when(0.7, -0.4), load=-0.1),
    Feature("admissions", "Admissions in the past year", "", skewed(1.2, 0.7, zeros=0.45), line(0.3)),
    Feature("urea", "Blood urea nitrogen", "mg/dL", skewed(26, 0.5), line(0.35)),
    Feature("sex", "Sex", "", graded(female=0.47, male=0.53), when(0.53, 0.15), load=0),
    Feature("magnesium", "Serum magnesium", "mg/dL", bell(2, 0.25, 0.1), u_shape(0.08)),
    Feature("platelets", "Platelet count", "10^9/L", skewed(220, 0.3), line(0), load=0),
    Feature("spo2", "Oxygen saturation", "%", bell(97, 2.6, high=100), line(-0.2), load=-0.25),
    Feature("dementia", "Dementia", "", yes(0.09), when(0.09, 0.7)),
    Feature("ef", "Left ventricular ejection fraction", "%", bell(40, 12, low=8), line(-0.45), treated(35, 0.8), load=-0.25),
    Feature("qrs", "QRS duration", "ms", skewed(115, 0.22), line(0.35), rescued(145, 170, 1.3)),
    Feature("bnp", "B-type natriuretic peptide", "pg/mL", skewed(1500, 0.95), line(0.45), capped(5000)),
    Feature("bmi", "Body mass index", "kg/m²", skewed(28, 0.2, 0.1), u_shape(0.1, 0.6), overwritten(99, 0.05, 0.7, CODE), load=0),
    Feature("egfr", "Estimated GFR", "mL/min/1.73 m²", bell(56.3, 19, 0.1, low=4), line(-0.35), overwritten(56.3, 0.15, -0.6, FILLED), load=-0.25),
    Feature("ferritin", "Serum ferritin", "µg/L", skewed(140, 0.8), line(0), ordered_for_the_sick(0.55, 0.7)),
    Feature("follow_up", "Status at the 12-month clinic visit", "", graded(attended=0.7, by_phone=0.2, rebooked=0.1), line(0), gives_away("record closed", 0.05)),
    Feature("copd", "Chronic obstructive pulmonary disease", "", yes(0.22), when(0.22, -0.5), PARADOX),
    Feature("metastases", "Metastatic cancer", "", yes(0.08), when(0.08, -0.7), PARADOX),
    Feature("walk", "Six-minute walk distance", "m", bell(290, 85, low=20), line(0.3), PARADOX, load=-0.25),
))

INFARCTION = Design("infarction", "Adults admitted with acute myocardial infarction; values on arrival.", "Death within 30 days", 0.2, (
    Feature("killip", "Killip class", "", graded(I=0.66, II=0.2, III=0.09, IV=0.05), line(0.4)),
    Feature("pulse", "Heart rate", "beats/min", bell(80, 17, 2, low=30), u_shape(0.12, -0.6)),
    Feature("aspirin", "Aspirin given on arrival", "", yes(0.8), when(0.8, -0.45), load=-0.1),
    Feature("pack_years", "Smoking history", "pack-years", skewed(22, 0.7, zeros=0.4), line(0.15), load=0),
    Feature("delay", "Time from symptoms to arrival", "minutes", skewed(170, 0.7, 5), saturating(0.3)),
    Feature("arrest", "Cardiac arrest before arrival", "", yes(0.07), when(0.07, 1.3)),
    Feature("calcium", "Serum calcium", "mg/dL", bell(9.3, 0.5, 0.1), line(0), load=0),
    Feature("territory", "Infarct territory", "", graded(inferior=0.42, lateral=0.16, anterior=0.42), saturating(0.25)),
    Feature("leukocytes", "White cell count", "10^9/L", skewed(10, 0.3, 0.1), line(0.25)),
    Feature("systolic", "Systolic blood pressure", "mmHg", bell(134, 25, 10, low=60), u_shape(0.09, 1.2), load=-0.25),
    Feature("potassium", "Serum potassium", "mmol/L", bell(4.6, 0.8, 0.1, low=2), u_shape(0.16, -0.6), treated(5.5, -1), load=0.1),
    Feature("grace", "GRACE risk score", "points", bell(128, 30, low=30), line(0.5), treated(140, -0.8)),
    Feature("sugar", "Blood glucose", "mmol/L", skewed(8.5, 0.45, 0.1), line(0.4), rescued(13, 18, 1.4)),
    Feature("years", "Age", "years", bell(72, 13, low=25), line(0.5), capped(90)),
    Feature("ldl", "LDL cholesterol", "mg/dL", bell(122, 33, low=25), line(0.1), overwritten(-1, 0.08, 0.8, CODE), load=0),
    Feature("hb", "Haemoglobin", "g/dL", bell(13.6, 1.8, 0.1), line(-0.3), converted(10, 0, 0.06, 30), load=-0.25),
    Feature("blood_gas_ph", "Arterial pH", "", bell(7.37, 0.07, 0.01), line(-0.3), ordered_for_the_sick(0.6, 0.9), load=-0.25),
    Feature("rehab", "Cardiac rehabilitation referral at discharge", "", graded(referred=0.65, declined=0.35), line(0), gives_away("not applicable", 0.04)),
    Feature("diabetes", "Diabetes mellitus", "", yes(0.27), when(0.27, -0.5), PARADOX),
    Feature("vessels", "Coronary vessels with severe stenosis", "", bell(1.9, 0.9, low=1, high=3), line(-0.35), PARADOX),
))

SURGERY = Design("surgery", "Adults having major abdominal surgery; values from before the operation.", "Death or major complication within 30 days", 0.25, (
    Feature("asa", "ASA physical status", "", graded(I=0.1, II=0.42, III=0.38, IV=0.1), line(0.4)),
    Feature("mass_index", "Body mass index", "kg/m²", skewed(27, 0.19, 0.1), u_shape(0.13), load=0),
    Feature("laparoscopic", "Laparoscopic approach planned", "", yes(0.5), when(0.5, -0.5), load=-0.2),
    Feature("emergency", "Emergency operation", "", yes(0.18), when(0.18, 0.9)),
    Feature("alcohol", "Alcohol intake", "units/week", skewed(8, 0.9, zeros=0.35), line(0.15), load=0),
    Feature("barthel", "Barthel index of independence", "", bell(100, 20, 5, high=100), line(-0.3), load=-0.25),
    Feature("crp", "C-reactive protein", "mg/L", skewed(9, 1.1), saturating(0.4)),
    Feature("blood_group", "ABO blood group", "", graded(O=0.44, A=0.42, B=0.1, AB=0.04), line(0), load=0),
    Feature("patient_age", "Age", "years", bell(62, 12, low=18), line(0.35)),
    Feature("chloride", "Serum chloride", "mmol/L", bell(103, 3.5), u_shape(0.06), load=0),
    Feature("hba1c", "HbA1c", "%", skewed(6.8, 0.2, 0.1), line(0.4), treated(8, -0.85), load=0.1),
    Feature("inr", "INR", "", skewed(1.2, 0.22, 0.01), line(0.4), rescued(1.5, 1.75, 1.4)),
    Feature("platelet_count", "Platelet count", "10^9/L", skewed(150, 0.75), saturating(-0.5), rescued(60, 40, 1.2), load=-0.2),
    Feature("resp_rate", "Respiratory rate", "breaths/min", bell(17, 3.4, low=6), line(0.25), overwritten(999, 0.04, 0.3, CODE)),
    Feature("serum_creatinine", "Serum creatinine", "µmol/L", skewed(86, 0.35), line(0.35), overwritten(86, 0.2, -0.7, FILLED)),
    Feature("fev1", "FEV1", "% of predicted", bell(82, 16, low=20), line(-0.3), overwritten(100, 0.3, 0, FILLED), load=-0.25),
    Feature("echo_ef", "Ejection fraction on echocardiography", "%", bell(56, 8, low=15), line(-0.25), ordered_for_the_sick(0.65, 0.8), load=-0.25),
    Feature("theatre_visits", "Operations billed for this stay", "", graded(one=0.9, one_with_day_case=0.1), line(0), gives_away("unplanned second", 0.05)),
    Feature("dialysis", "Long-term dialysis", "", yes(0.09), when(0.09, -0.7), PARADOX),
    Feature("preop_albumin", "Serum albumin", "g/L", bell(38, 5), line(0.3), PARADOX, load=-0.25),
))
# fmt: on

HALVES = {"tuning": (SEPSIS, HEART_FAILURE), "reported": (INFARCTION, SURGERY)}
