# The tuning part of the field benchmark: develop the checks against these tables.
# Model-labelled: a language model read each table's documentation and values, and saw no audit.
# No clinician has checked the labels. tables.py describes the fields and the split.

- source: AER::Affairs
  credit: Psychology Today survey of 1969; Fair 1978
  medical: false
  target: affairs
  faults:
    - columns: [yearsmarried]
      values: [15]
      kind: spike
      cause: cap
      basis: documented
      evidence: Fifteen stands for 12 years or more, and holds a third of the rows.
    - columns: [affairs]
      values: [12]
      kind: spike
      cause: cap
      basis: documented
      evidence: Monthly, weekly and daily are all recorded as 12.
  doubtful:
    - columns: [age]
      values: [57]
      kind: spike
      cause: cap
      basis: documented
      evidence: It stands for 55 or over, but makes no pile.
  innocent:
    - columns: [affairs]
      values: [0]
      really: true zero
      evidence: Three in four report none.
    - columns: [rating]
      values: [5]
      really: end of scale
      evidence: The rating runs from 1 to 5.
    - columns: [occupation]
      really: coded category
      evidence: The numbers are classes of occupation.

- source: AER::DoctorVisits
  credit: Australian Health Survey 1977-78; Cameron and Trivedi 1986
  medical: true
  target: visits
  faults:
    - columns: [age]
      values: [0.72]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        The last five-year band holds 822 people against 315 in the one before, so it takes in
        everyone older.
  doubtful:
    - columns: [income]
      values: [1.5]
      kind: spike
      cause: cap
      basis: evident
      evidence: The top band is open-ended and somewhat fuller than the one before.
    - columns: [illness]
      values: [5]
      kind: spike
      cause: cap
      basis: evident
      evidence: Counts stop at 5, which is nearly as common as 4.
  innocent:
    - columns: [reduced]
      values: [14]
      really: end of scale
      evidence: Two weeks have 14 days.
    - columns: [reduced, illness, health, visits]
      values: [0]
      really: true zero
      evidence: Most people were well.
    - columns: [age]
      values: [0.19, 0.22]
      really: common value
      evidence: Young adults are the largest groups in this sample.

- source: AER::NMES1988
  credit: US National Medical Expenditure Survey 1987-88; Deb and Trivedi 1997
  medical: true
  target: visits
  doubtful:
    - columns: [school]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is twice as common as 17.
    - columns: [income]
      between: [-.inf, -0.1]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Three incomes are negative, perhaps through business losses.
  innocent:
    - columns: [visits, nvisits, ovisits, novisits, emergency, hospital, chronic]
      values: [0]
      really: true zero
      evidence: Many people had none.
    - columns: [school]
      values: [8, 12, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [age]
      values: [6.6]
      really: end of sample
      evidence: The sample begins at 66, and age is in decades.

- source: AER::PSID1976
  credit: Panel Study of Income Dynamics 1976; Mroz 1987
  medical: false
  target: participation
  positive: 'yes'
  faults:
    - columns: [hours]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Hours worked are above zero exactly for those who worked.
    - columns: [wage]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The wage is above zero exactly for those who worked.
    - columns: [repwage]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The wage reported a year later is above zero almost only for those who worked.
    - columns: [repwage]
      values: [9.98]
      kind: spike
      cause: cap
      basis: evident
      evidence: Eight wages sit at 9.98, where values below occur once, and none is higher.
  doubtful:
    - columns: [wage, repwage]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero stands for having no wage to report.
    - columns: [education, heducation]
      values: [17]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 17, which probably stands for 17 or more.
  innocent:
    - columns: [education, heducation]
      values: [12, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [meducation, feducation]
      values: [7, 12]
      really: common value
      evidence: Parents' schooling is recorded in bands.
    - columns: [youngkids, oldkids, experience]
      values: [0]
      really: true zero
      evidence: Many have no children, and some never worked.
    - columns: [tax, unemp]
      really: common value
      evidence: Both take the few values of published brackets.

- source: causaldata::gov_transfers
  credit: Manacorda, Miguel and Vigorito 2011
  medical: false
  target: Support
  faults:
    - columns: [Income_Centered]
      at: 0
      kind: jump
      cause: treatment threshold
      basis: documented
      evidence: >-
        Households below zero received the transfer, and support drops from 0.85 to 0.73 there.
  doubtful:
    - columns: [Education]
      values: [6]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        A quarter have six years and only one has more, which may be the end of primary school.
  innocent:
    - columns: [Education]
      values: [3, 4, 5]
      really: common value
      evidence: Averages over one or two adults are often whole.

- source: COUNT::azpro
  credit: 1991 Arizona Medicare files; Hilbe 2011
  medical: true
  target: los
  innocent:
    - columns: [hospital]
      really: coded category
      evidence: The decimals are encrypted facility codes.
    - columns: [procedure]
      really: honest predictor
      evidence: Bypass surgery needs a much longer stay than angioplasty.

- source: DAAG::monica
  credit: WHO MONICA project, Newcastle centre
  medical: true
  target: outcome
  positive: dead
  faults:
    - columns: [premi, smstat, diabetes, highbp, hichol, angina, stroke]
      values: [nk]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Where the history is not known 80% to 97% died, against under 40% elsewhere: the dead could
        not be asked.
    - columns: [hosp]
      values: [n]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Everyone not hospitalised died, having entered the register through the death.
  innocent:
    - columns: [age]
      values: [69]
      really: end of sample
      evidence: The register covers ages 35 to 69.

- source: DAAG::nassCDS
  credit: US National Automotive Sampling System, 1997-2002; Meyer and Finney 2005
  medical: true
  target: dead
  positive: dead
  exclude: [caseid]
  faults:
    - columns: [injSeverity]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Severity is graded after the crash, and level 4 means killed.
    - columns: [injSeverity]
      values: [5]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: Five means unknown, yet sits just past the top of the scale.
    - columns: [ageOFocc]
      values: [97]
      kind: spike
      cause: cap
      basis: evident
      evidence: Ages stop at 97, which holds as many people as the three years below it.
  doubtful:
    - columns: [weight]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Sampling weights depend on how grave the crash was.
    - columns: [weight]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A weight of zero cannot be the inverse of a probability.
  innocent:
    - columns: [dvcat]
      really: honest predictor
      evidence: Deaths rise with impact speed.
    - columns: [ageOFocc]
      values: [16]
      really: end of sample
      evidence: The table begins at driving age.

- source: diabetes130.csv.gz
  credit: Strack et al. 2014; UCI Machine Learning Repository, data set 296
  medical: true
  target: readmitted
  positive: <30
  group: patient_nbr
  exclude: [encounter_id]
  faults:
    - columns: [discharge_disposition_id]
      values: [11]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Code 11 means died, so none was readmitted.
    - columns: [number_diagnoses]
      values: [9]
      kind: spike
      cause: cap
      basis: documented
      evidence: Half the stays have exactly nine diagnoses, and almost none has more.
  doubtful:
    - columns: [num_procedures]
      values: [6]
      kind: spike
      cause: cap
      basis: evident
      evidence: Counts stop at 6, which is commoner than 4 or 5.
    - columns: [discharge_disposition_id]
      values: [13, 14, 19, 20]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Hospice patients are seldom readmitted.
    - columns: [race, weight, payer_code, medical_specialty]
      values: ['?']
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A question mark means missing, which is plain to any reader.
    - columns: [num_lab_procedures]
      values: [1]
      kind: spike
      cause: imputation
      basis: evident
      evidence: One test is three times as common as two.
  innocent:
    - columns: [admission_type_id, admission_source_id, discharge_disposition_id]
      really: coded category
      evidence: The numbers are codes with no order.
    - columns: [number_outpatient, number_emergency, number_inpatient, num_procedures]
      values: [0]
      really: true zero
      evidence: Most patients had none.
    - columns: [max_glu_serum, A1Cresult]
      values: [None]
      really: common value
      evidence: None means that the test was not ordered.
    - columns: [time_in_hospital]
      values: [1, 14]
      really: end of sample
      evidence: The table holds stays of 1 to 14 days.

- source: Ecdat::MedExp
  credit: RAND Health Insurance Experiment; Deb and Trivedi 2002
  medical: true
  target: med
  faults:
    - columns: [ndisease]
      values: [9.96733, 10.5763, 11.8427, 13.7319]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        Four values lie off the score's one-decimal grid and hold most children, as group means
        would.
    - columns: [educdec]
      values: [10.62774, 10.96978, 11.38739, 12.32507, 12.75671]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Years of schooling are whole or half years but for these five-decimal values.
  doubtful:
    - columns: [linc]
      values: [0, 0.693147]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Family incomes of one and two dollars lie far below all others.
    - columns: [black]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: Four in five are recorded as black, so the levels may be swapped.
  innocent:
    - columns: [med]
      values: [0]
      really: true zero
      evidence: Many people spent nothing in the year.
    - columns: [lc]
      values: [0]
      really: true zero
      evidence: The free plan has no coinsurance.
    - columns: [lpi, fmde]
      values: [0]
      really: true zero
      evidence: Both are defined as 0 where there is no payment or deductible.
    - columns: [lfam]
      values: [0]
      really: true zero
      evidence: It is the log of a family of one.
    - columns: [lpi]
      values: [6.10925, 6.90775]
      really: common value
      evidence: These are the logs of payments of 450 and 1,000 dollars.
    - columns: [educdec]
      values: [12, 16]
      really: common value
      evidence: School and college end at these years.

- source: Ecdat::PSID
  credit: Panel Study of Income Dynamics 1993; Cameron and Trivedi 2005
  medical: false
  target: earnings
  exclude: [intnum, persnum]
  faults:
    - columns: [educatn]
      values: [98, 99]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Grades completed run to 17 and then leap to 98 and 99.
    - columns: [kids]
      values: [98, 99]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Births run to 10 and then leap to 98 and 99.
  doubtful:
    - columns: [educatn]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero is six times as common as one year, and these people earn almost nothing.
    - columns: [educatn]
      values: [17]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 17, which probably stands for 17 or more.
    - columns: [hours]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Hours come from the same year as earnings, and no hours means no earnings.
  innocent:
    - columns: [hours, earnings, kids]
      values: [0]
      really: true zero
      evidence: Many did not work, or have no children.
    - columns: [hours]
      values: [2000, 2080]
      really: rounding
      evidence: These are 50 and 52 weeks of 40 hours.
    - columns: [educatn]
      values: [12, 16]
      really: common value
      evidence: School and college end at these years.

- source: gusto.csv.gz
  credit: GUSTO Investigators, NEJM 1993;329:673
  medical: true
  target: day30
  faults:
    - columns: [pulse]
      between: [1, 9]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Pulses of 1 to 9 a minute cannot have been measured.
  doubtful:
    - columns: [pulse, sysbp]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero may be a code or a cardiac arrest; most of these patients died.
    - columns: [age]
      between: [108, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Three ages lie more than ten years above the next.
    - columns: [sysbp]
      values: [280]
      kind: spike
      cause: cap
      basis: evident
      evidence: Eight readings sit at the maximum, against one or two at each value below.
    - columns: [height]
      values: [140]
      kind: spike
      cause: cap
      basis: evident
      evidence: Heights stop abruptly at 140 cm.
    - columns: [smk]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: >-
        Never-smokers have the fewest deaths and are the largest group, so the labels may be
        reversed.
  innocent:
    - columns: [sysbp]
      values: [100, 110, 120, 130, 140, 150, 160]
      really: rounding
      evidence: Pressures are read to the nearest ten.
    - columns: [pulse]
      values: [60, 70, 80, 100]
      really: rounding
      evidence: Pulses are counted to round numbers.
    - columns: [height]
      values: [160, 165, 170, 175, 180]
      really: rounding
      evidence: Heights are given to the nearest five.
    - columns: [weight]
      values: [70, 75, 80, 90]
      really: rounding
      evidence: Weights are given to the nearest five.
    - columns: [regl, grpl, grps]
      really: coded category
      evidence: They number regions and groups of hospitals.
    - columns: [tpa]
      blank: true
      really: blank by design
      evidence: It is blank for the arm that had both drugs.
    - columns: [Killip, sho, age]
      really: honest predictor
      evidence: Heart failure, shock and age are known on admission and truly predict death.

- source: KMsurv::std
  credit: Klein and Moeschberger 1997, section 1.12
  medical: true
  target: rinfct
  exclude: [obs]
  doubtful:
    - columns: [time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Follow-up ends at reinfection, but tells the outcome only weakly.
  innocent:
    - columns: [npartner]
      values: [0, 1]
      really: common value
      evidence: Most patients report one partner, and some none.
    - columns: [yschool]
      values: [12]
      really: common value
      evidence: School ends at twelve years.
    - columns: [iinfct]
      really: coded category
      evidence: The numbers name the first infection.

- source: modeldata::concrete
  credit: Yeh 2006
  medical: false
  target: compressive_strength
  innocent:
    - columns: [blast_furnace_slag, fly_ash, superplasticizer]
      values: [0]
      really: true zero
      evidence: Many mixtures leave the ingredient out.
    - columns: [age]
      values: [3, 7, 28]
      really: common value
      evidence: Concrete is tested at standard ages, above all 28 days.
    - columns: [water]
      values: [185.7, 192, 228]
      really: common value
      evidence: Series of mixtures share one amount of water.
    - columns: [fine_aggregate]
      values: [594, 755.8]
      really: common value
      evidence: Series of mixtures share one amount of sand.
    - columns: [age, cement]
      really: honest predictor
      evidence: Strength truly grows with curing and with cement.

- source: modeldata::credit_data
  credit: L. Belanche, by way of G. Sanchez
  medical: false
  target: Status
  positive: bad
  faults:
    - columns: [Income]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Of loans with no income on file 57% went bad, against 26%.
  doubtful:
    - columns: [Expenses]
      values: [35]
      kind: spike
      cause: cap
      basis: evident
      evidence: The minimum holds a quarter of the rows, and may be a standard allowance.
    - columns: [Expenses]
      values: [45, 60, 75]
      kind: spike
      cause: imputation
      basis: evident
      evidence: These may be standard allowances by size of household.
    - columns: [Assets, Debt]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: The few blanks go with more bad loans.
  innocent:
    - columns: [Assets, Debt, Seniority]
      values: [0]
      really: true zero
      evidence: Many applicants have no assets, no debt or a new job.
    - columns: [Amount]
      values: [800, 1000, 1200]
      really: rounding
      evidence: Loans are for round sums.
    - columns: [Assets]
      values: [4000, 5000]
      really: rounding
      evidence: Assets are valued in round sums.
    - columns: [Income]
      values: [100, 120, 150]
      really: rounding
      evidence: Incomes are stated in round sums.
    - columns: [Time]
      values: [36, 48, 60]
      really: common value
      evidence: Loans run for whole years, and five is the usual longest.

- source: modeldata::lending_club
  credit: Lending Club, first quarter of 2016
  medical: false
  target: Class
  positive: bad
  doubtful:
    - columns: [funded_amnt]
      values: [35000, 40000]
      kind: spike
      cause: cap
      basis: evident
      evidence: Loans pile up at what look like the lender's limits, though the sums are true.
    - columns: [annual_inc]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Two borrowers have no income, and the next has 8,000.
  innocent:
    - columns: [funded_amnt]
      values: [10000, 15000, 20000]
      really: rounding
      evidence: Loans are for round sums.
    - columns: [annual_inc]
      values: [50000, 60000, 65000]
      really: rounding
      evidence: Incomes are stated in round sums.
    - columns: [int_rate]
      values: [5.32, 11.47, 11.99]
      really: common value
      evidence: Each grade has one rate.
    - columns: [total_bal_il, total_il_high_credit_limit]
      values: [0]
      really: true zero
      evidence: These borrowers have no instalment loan.
    - columns: [delinq_2yrs, delinq_amnt, inq_last_6mths, inq_fi, revol_util]
      values: [0]
      really: true zero
      evidence: Many borrowers have no arrears, enquiries or balance.

- source: modeldata::mlc_churn
  credit: MLC++ machine learning library; its notes call the records artificial
  medical: false
  target: churn
  positive: 'yes'
  doubtful:
    - columns: [number_customer_service_calls]
      at: 3.5
      kind: jump
      cause: real effect
      basis: evident
      evidence: Churn steps from 11% to 44% at the fourth call, which is worth knowing but no fault.
  innocent:
    - columns: [number_vmail_messages]
      values: [0]
      really: true zero
      evidence: These customers have no voicemail plan.
    - columns: [total_intl_minutes, total_intl_calls, total_intl_charge]
      values: [0]
      really: true zero
      evidence: These customers made no calls abroad.
    - columns: [number_customer_service_calls]
      values: [3]
      really: common value
      evidence: Three calls is an ordinary count, just below a step.

- source: mosaicData::Gestation
  credit: Child Health and Development Studies; Nolan and Speed 2000
  medical: true
  target: wt
  exclude: [id]
  faults:
    - columns: [gestation]
      between: [-.inf, 181]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two babies of normal weight are recorded as born at 21 and 26 weeks.
  doubtful:
    - columns: [gestation]
      between: [330, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Pregnancies of 47 to 50 weeks are probably misdated.
  innocent:
    - columns: [parity]
      values: [0]
      really: true zero
      evidence: These are first pregnancies.
    - columns: [wt.1, dwt]
      values: [110, 125, 130, 165, 170, 180]
      really: rounding
      evidence: Parents give their weight to the nearest five pounds.

- source: native/nhefs.dta
  credit: NHANES I Epidemiologic Follow-up Study; Hernán and Robins 2020
  medical: true
  target: death
  exclude: [seqn]
  faults:
    - columns: [yrdth, modth, dadth]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The date of death is filled in for the dead alone, but for four rows.
    - columns: [hbp, hbpmed]
      values: [2]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: The variable labels say that 2 means missing.
    - columns: [diabetes, pica, boweltrouble]
      values: [2]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        These yes-or-no items are 2 for as many people as have the documented missing code
        elsewhere.
    - columns: [sbp, dbp, wt82, wt82_71]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Of those not measured in 1982, 42% died, against 18%.
  doubtful:
    - columns: [alcoholpy, birthcontrol]
      values: [2]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A third value in a yes-or-no item probably means unknown or not asked.
    - columns: [alcoholfreq, marital]
      values: [5, 8]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: The last code of each probably means unknown.
    - columns: [school]
      values: [17]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 17, which probably stands for 17 or more.
  innocent:
    - columns: [smokeintensity]
      values: [10, 20, 30, 40]
      really: rounding
      evidence: Smokers count in half packs.
    - columns: [smkintensity82_71]
      values: [-20, -10, 0]
      really: rounding
      evidence: Many did not change, or changed by half packs.
    - columns: [school]
      values: [8, 12, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [birthplace, marital, alcoholtype]
      really: coded category
      evidence: The numbers are codes with no order.
    - columns: [age]
      really: honest predictor
      evidence: Mortality climbs smoothly and steeply with age.
    - columns: [price71, price82, tax71, tax82, price71_82, tax71_82]
      really: common value
      evidence: Everyone from one state shares its price and tax.

- source: openintro::email
  credit: D. Diez, OpenIntro
  medical: false
  target: spam
  doubtful:
    - columns: [attach]
      values: [2]
      kind: spike
      cause: real effect
      basis: evident
      evidence: Of messages with two attachments 40% are spam, perhaps from one campaign.
  innocent:
    - columns: [sent_email]
      really: honest predictor
      evidence: People lately written to send no spam, and that is known on arrival.
    - columns: [cc, image, attach, dollar, inherit, password, exclaim_mess]
      values: [0]
      really: true zero
      evidence: Most messages have none.

- source: native/pbc.sav
  credit: Mayo Clinic trial in primary biliary cirrhosis
  medical: true
  target: STATUS
  faults:
    - columns: [ALKPHOS, SGOT, COPPER, ASCITES, HEPMEG, SPIDERS, SEX, STAGE, TRT]
      values: [-9]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: The 106 patients outside the trial have -9 for all that was not recorded.
    - columns: [CHOL, TRIG]
      values: [-9]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A lipid level of -9 stands for not measured.
    - columns: [PLATELET]
      values: [-9]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A count of -9 stands for not measured.
    - columns: [TIME]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: 'Follow-up ends at death: all who were followed 500 days or less died.'
  innocent:
    - columns: [BILI, EDTRT]
      really: honest predictor
      evidence: Bilirubin and oedema that resists treatment truly predict death.

- source: pima.csv
  credit: US National Institute of Diabetes and Digestive and Kidney Diseases; Smith et al. 1988
  medical: true
  target: Outcome
  faults:
    - columns: [Glucose]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: No living person has a glucose of zero.
    - columns: [BloodPressure]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A pressure of zero stands for not measured.
    - columns: [SkinThickness]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A skin fold of zero stands for not measured.
    - columns: [Insulin]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: Half the insulin results are zero, meaning not measured.
    - columns: [BMI]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A body mass index of zero is impossible.
  doubtful:
    - columns: [SkinThickness]
      values: [99]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: One value of 99 lies far above the next, 63.
  innocent:
    - columns: [Pregnancies]
      values: [0]
      really: true zero
      evidence: These women were never pregnant.
    - columns: [Age]
      values: [21]
      really: end of sample
      evidence: The youngest women admitted were 21.
    - columns: [BloodPressure]
      values: [60, 70, 80]
      really: rounding
      evidence: Pressures are read to even and round numbers.
    - columns: [Glucose]
      really: honest predictor
      evidence: Glucose truly predicts later diabetes.

- source: psych::sat.act
  credit: SAPA project; Revelle, Wilt and Rosenthal 2009
  medical: false
  target: ACT
  doubtful:
    - columns: [ACT]
      values: [3]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One score lies far below the next, 15.
    - columns: [education]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero is outside the documented 1 to 5, but may mean still at school.
  innocent:
    - columns: [SATV, SATQ]
      values: [200, 800]
      really: end of scale
      evidence: Scores run from 200 to 800.
    - columns: [SATV, SATQ]
      values: [500, 600, 650, 700]
      really: rounding
      evidence: People recall their scores roundly.
    - columns: [ACT]
      values: [36]
      really: end of scale
      evidence: It is the top score.

- source: rhc.csv
  credit: >-
    Connors et al., JAMA 1996;276:889; hbiostat.org/data, courtesy of the Vanderbilt University
    Department of Biostatistics
  medical: true
  target: dth30
  positive: 'Yes'
  exclude: ['...1', ptid]
  faults:
    - columns: [alb1]
      values: [3.5]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The study's normal fill-in value holds 44% of rows.
    - columns: [bili1]
      values: [1.00977]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The study's normal fill-in value, 1.01, holds 36% of rows.
    - columns: [pafi1]
      values: [333.3125]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The study's normal fill-in value is ten times as common as any other.
    - columns: [paco21]
      values: [40]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The textbook normal was filled in, and is over twice as common as any other value.
    - columns: [wblc1]
      values: [9]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The study's normal fill-in value is four times as common as its neighbours.
    - columns: [crea1]
      values: [1.00977]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The study's normal fill-in value, 1.01, lies off the one-decimal grid.
    - columns: [ph1]
      values: [7.4]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Exactly 7.4 is stored apart from the measured 7.39941, and is twice as common.
    - columns: [edu]
      values: [9.94526, 11.0405, 11.4217, 11.5223, 11.7042, 12.8216, 13.2627, 13.6114, 13.6498]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        Hundreds of patients share fractional years of schooling, as a regression would give.
    - columns: [das2d3pc]
      values: [14.75195, 15.40625, 29.14453, 29.14844]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        Hundreds of patients share odd fractions of an activity score whose real values are halves.
    - columns: [wtkilo1]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: A weight of zero stands for not weighed.
    - columns: [alb1]
      between: [11, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Albumins of 11 and 29 g/dL are impossible.
    - columns: [t3d30]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Days survived, up to 30, all but define the outcome.
    - columns: [dthdte]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        The date of death is blank for survivors and, less the admission date, gives the outcome.
    - columns: [death]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Death at any time includes death within 30 days.
    - columns: [lstctdte]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The date of last contact, less the admission date, shows who died early.
    - columns: [adld3p]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Of patients too ill for the day-3 interview 42% died, against 8%.
  doubtful:
    - columns: [dschdte]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Discharge follows the outcome, but the length of stay tells it only weakly.
    - columns: [meanbp1, hrt1, resp1]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero may be a code or the worst reading during an arrest.
    - columns: [urin1]
      values: [9000]
      kind: spike
      cause: cap
      basis: evident
      evidence: Four outputs sit at the round maximum.
    - columns: [surv2md1]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: It is a model's forecast of survival, though made on the first day.
  innocent:
    - columns: [scoma1]
      values: [0, 100]
      really: end of scale
      evidence: The coma score runs from 0 to 100.
    - columns: [das2d3pc]
      values: [11, 33]
      really: end of scale
      evidence: The activity score runs from 11 to 33.
    - columns: [adld3p]
      values: [0]
      really: true zero
      evidence: These patients need no help.
    - columns: [edu]
      values: [8, 12, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [hrt1]
      values: [120, 140]
      really: rounding
      evidence: Rates are charted to round numbers.
    - columns: [resp1]
      values: [10, 40]
      really: rounding
      evidence: Rates are charted to round numbers.
    - columns: [temp1, meanbp1, hrt1, resp1]
      really: mixed groups
      evidence: The day's worst reading is kept, high or low, which leaves two humps.

- source: Stat2Data::MathPlacement
  credit: A liberal arts college; Stat2Data
  medical: false
  target: CourseSuccess
  exclude: [Student, Grade]
  faults:
    - columns: [PSATM]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero lies far below the lowest real score, 23, and these students do well.
    - columns: [Rank, Size]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: No one is ranked zero in a class of zero.
    - columns: [GPAadj]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero lies far below the lowest real average, 20, and these students do well.
  doubtful:
    - columns: [Rank]
      values: [1]
      kind: spike
      cause: cap
      basis: evident
      evidence: First place is four times as common as second, perhaps through ties.
  innocent:
    - columns: [GPAadj]
      values: [40]
      really: end of scale
      evidence: A grade average cannot pass 4.0.
    - columns: [SATM, PSATM]
      values: [80]
      really: end of scale
      evidence: It is the top score.
    - columns: [Course]
      really: coded category
      evidence: The numbers name courses.

- source: Stat2Data::SuicideChina
  credit: Sun et al., BMJ Open 2015;5:e006762
  medical: true
  target: Died
  positive: 'yes'
  exclude: [Person_ID]
  faults:
    - columns: [Hospitalised]
      values: ['no']
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Everyone not taken to hospital died: such attempts were recorded only through the death.
    - columns: [Urban]
      values: [unknown]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Where the area is unknown 2% died, against half of the rest.
  doubtful:
    - columns: [Education, Occupation]
      values: [unknown, others/unknown]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: These are unknown mostly for survivors, with 14% and 6% of deaths.
    - columns: [method]
      values: [unspecified, Poison unspec]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: The method is left vague almost only for survivors.
  innocent:
    - columns: [method]
      values: [Hanging, Drowning]
      really: honest predictor
      evidence: These methods are nearly always lethal, and precede the outcome.
    - columns: [Age]
      really: honest predictor
      evidence: Fatality climbs with age.

- source: support2.csv.gz
  credit: >-
    Knaus et al., Ann Intern Med 1995;122:191; hbiostat.org/data, courtesy of the Vanderbilt
    University Department of Biostatistics
  medical: true
  target: hospdead
  exclude: [sno]
  faults:
    - columns: [death]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Death at any time includes death in hospital.
    - columns: [d.time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: 'Follow-up ends at death: 95% of those followed ten days or less died in hospital.'
    - columns: [sfdm2]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Disability is graded at two months, and one level means dead by then.
    - columns: [dnr]
      values: [dnr after sadm]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Orders written after entry go with 62% of deaths, against 8% with none.
    - columns: [avtisst]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Treatment intensity is averaged over days 3 to 25 of the stay.
    - columns: [adlsc]
      values: [0.494751, 0.4948]
      kind: spike
      cause: imputation
      basis: documented
      evidence: >-
        The score is imputed where no surrogate answered, and these fractions are its commonest
        fill-ins.
    - columns: [alb]
      between: [8.5, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Albumins of 8.6, 10.9 and 29 g/dL are impossible.
    - columns: [glucose]
      between: [-.inf, 2]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Glucoses under 2 mg/dL are impossible.
    - columns: [totmcst]
      between: [-.inf, -1]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two costs are negative.
    - columns: [adlp]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Of patients who could not be interviewed 38% died, against 6%.
  doubtful:
    - columns: [slos, charges, totcst, totmcst, dnrday]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: They are known only at discharge, but each tells the outcome weakly.
    - columns: [surv2m, surv6m, prg2m, prg6m]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: They are forecasts of survival, though made on day 3.
    - columns: [meanbp, hrt, resp]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero may be a code or a reading during an arrest.
    - columns: [totcst, totmcst]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A stay of three days or more cannot cost nothing.
    - columns: [pafi, ph, edu]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Blood gases are taken from the sicker, and schooling is asked of the fitter.
    - columns: [crea]
      between: [4, .inf]
      kind: reversal
      cause: treatment threshold
      basis: evident
      evidence: Mortality peaks near 4 to 5 mg/dL and then falls, perhaps through dialysis.
  innocent:
    - columns: [edu]
      values: [8, 12, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [scoma]
      values: [0, 100]
      really: end of scale
      evidence: The coma score runs from 0 to 100.
    - columns: [hday]
      values: [1]
      really: common value
      evidence: Most patients entered on their first day in hospital.
    - columns: [hrt]
      values: [70, 80, 110]
      really: rounding
      evidence: Rates are charted to round numbers.
    - columns: [resp]
      values: [20, 24, 28]
      really: rounding
      evidence: Breaths are counted for a quarter of a minute.
    - columns: [prg2m, prg6m]
      values: [0.5, 0.8, 0.9]
      really: rounding
      evidence: Physicians give round probabilities.
    - columns: [adlp, adls, adlsc, num.co]
      values: [0]
      really: true zero
      evidence: These patients need no help, or have no other illness.
    - columns: [sps, aps, scoma]
      really: honest predictor
      evidence: Severity scores from day 3 truly predict death.

- source: survival::flchain
  credit: Dispenzieri et al. 2012, Mayo Clinic
  medical: true
  target: death
  faults:
    - columns: [chapter]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The cause of death is filled in for the dead alone.
    - columns: [futime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: 'Follow-up ends at death: 82% died under 1,000 days and 2% beyond 4,500.'
  doubtful:
    - columns: [creatinine]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Of those without a creatinine 15% died, half the rate of the rest.
    - columns: [sample.yr]
      between: [2002, .inf]
      kind: jump
      cause: selection
      basis: evident
      evidence: Late recruits had little time in which to die.
  innocent:
    - columns: [age]
      values: [50]
      really: end of sample
      evidence: The study took residents aged 50 and over.
    - columns: [age]
      really: honest predictor
      evidence: Mortality climbs smoothly and steeply with age.
    - columns: [flc.grp]
      values: [10]
      really: end of scale
      evidence: It is the top tenth of a skewed marker, where risk is truly highest.
    - columns: [creatinine]
      values: [0.9, 1, 1.1]
      really: common value
      evidence: These are the commonest normal results.

- source: survival::nafld1
  credit: Allen et al., Hepatology 2018;67:1726
  medical: true
  target: status
  exclude: [id, case.id]
  doubtful:
    - columns: [futime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Follow-up ends at death, but tells the outcome only weakly.
    - columns: [bmi]
      between: [-.inf, 11]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two adults have a body mass index that is hardly survivable.
  innocent:
    - columns: [age]
      really: honest predictor
      evidence: Mortality climbs smoothly and steeply with age.
    - columns: [height]
      values: [163, 165]
      really: rounding
      evidence: Heights converted from inches heap on some centimetres.

- source: survival::rotterdam
  credit: Rotterdam tumour bank; Royston and Altman 2013
  medical: true
  target: death
  exclude: [pid]
  faults:
    - columns: [dtime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: 'Follow-up ends at death: 92% died under 1,000 days and 16% beyond 3,000.'
    - columns: [recur, rtime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Relapse and its time are learned in follow-up; 71% of those who relapsed died, against 13%.
  doubtful:
    - columns: [nodes]
      at: 0.5
      kind: jump
      cause: treatment threshold
      basis: evident
      evidence: Only patients with positive nodes had chemotherapy or hormones.
  innocent:
    - columns: [nodes]
      values: [0]
      really: true zero
      evidence: Half the patients have no positive node.
    - columns: [pgr, er]
      values: [0]
      really: true zero
      evidence: These tumours have no receptors.

- source: wooldridge::bwght2
  credit: Z. Luo, from National Center for Health Statistics records
  medical: true
  target: bwght
  exclude: [lbw, vlbw, lbwght]
  doubtful:
    - columns: [omaps, fmaps]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Apgar scores are taken after birth, but tell little of the weight.
    - columns: [meduc, feduc]
      values: [17]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 17, which probably stands for 17 or more.
  innocent:
    - columns: [cigs, drink]
      values: [0]
      really: true zero
      evidence: Most mothers neither smoked nor drank.
    - columns: [cigs]
      values: [10, 20]
      really: rounding
      evidence: These are half a pack and a pack.
    - columns: [npvis]
      values: [10, 12, 15]
      really: rounding
      evidence: Twelve visits is the usual schedule, and round counts are favoured.
    - columns: [npvissq]
      values: [100, 144, 225]
      really: rounding
      evidence: These are the squares of the usual numbers of visits.
    - columns: [meduc, feduc]
      values: [12, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [omaps, fmaps]
      values: [9]
      really: common value
      evidence: Nine is the usual Apgar score of a healthy baby.

- source: wooldridge::injury
  credit: Meyer, Viscusi and Durbin 1995
  medical: false
  target: ldurat
  exclude: [durat]
  faults:
    - columns: [ldurat]
      values: [5.20401]
      kind: spike
      cause: cap
      basis: evident
      evidence: Durations stop at 182, which holds 86 claims against one or two at each value below.
  doubtful:
    - columns: [benefit]
      values: [149.931, 162.322, 246.837, 265.038, 324.008]
      kind: spike
      cause: cap
      basis: evident
      evidence: Benefits pile up at each state's maximum for the year, though the sums are true.
    - columns: [totmed, ltotmed]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Medical costs accrue over the absence whose length is the outcome.
    - columns: [totmed]
      between: [1000000, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One cost is twelve times the next.
    - columns: [totmed, ltotmed]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: No cost at all may mean none was reported.
    - columns: [ldurat]
      values: [-1.38629]
      kind: spike
      cause: imputation
      basis: evident
      evidence: A quarter of a week may have been put in for zero so that it has a log.
  innocent:
    - columns: [indust, injtype, injdes]
      really: coded category
      evidence: The numbers are codes with no order.
    - columns: [highlpre]
      values: [0]
      really: true zero
      evidence: It is a product, and zero for all low earners.
    - columns: [prewage, lprewage]
      really: mixed groups
      evidence: The study sampled low and high earners, with few between.

- source: wooldridge::k401k
  credit: Papke 1995, from Internal Revenue Service Form 5500
  medical: false
  target: prate
  exclude: [totpart]
  innocent:
    - columns: [prate]
      values: [100]
      really: end of scale
      evidence: In many plans everyone eligible takes part.
    - columns: [age]
      values: [5, 6, 7, 8]
      really: common value
      evidence: Most plans were founded within a few years of each other.

- source: wooldridge::recid
  credit: Chung, Schmidt and Witte 1991
  medical: false
  target: cens
  faults:
    - columns: [durat, ldurat]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        The duration is the time to return to prison, and reaches 70 months almost only for those
        who stayed out.
  innocent:
    - columns: [priors, rules]
      values: [0]
      really: true zero
      evidence: Most have no earlier conviction and broke no rule.
    - columns: [tserved]
      values: [6]
      really: common value
      evidence: Short sentences are the commonest.
    - columns: [educ]
      values: [12]
      really: common value
      evidence: School ends at twelve years.

- source: AER::CPS1988
  credit: US Current Population Survey, March 1988; Bierens and Ginther 2001
  medical: false
  target: wage
  faults:
    - columns: [wage]
      values: [2374.15]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        It holds four times the rows of any round wage near it, and few lie above, as a ceiling on
        yearly pay would give.
    - columns: [education]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is three times as common as 17.
  doubtful:
    - columns: [experience]
      between: [-.inf, -1]
      kind: outlier
      cause: unit or entry error
      basis: documented
      evidence: Experience is age less schooling less six, which can fall below zero.
    - columns: [wage]
      between: [10000, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A few weekly wages are over four times the ceiling.
  innocent:
    - columns: [education]
      values: [12, 14, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [wage]
      values: [474.83, 593.54, 712.25]
      really: rounding
      evidence: These are round yearly salaries, deflated and divided into weeks.
    - columns: [parttime]
      really: honest predictor
      evidence: Part-time work truly pays less a week.

- source: AER::CreditCard
  credit: Greene 2003, table F21.4
  medical: false
  target: card
  positive: 'yes'
  faults:
    - columns: [expenditure]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Only those who were given the card could spend on it.
    - columns: [share]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is spending on the card over income, and near zero for everyone refused.
    - columns: [age]
      between: [-.inf, 1]
      kind: outlier
      cause: unit or entry error
      basis: documented
      evidence: Seven applicants are under one year old, and the next is 18.
  innocent:
    - columns: [reports]
      really: honest predictor
      evidence: Bad reports are known on application and truly lead to refusal.
    - columns: [reports, dependents, active]
      values: [0]
      really: true zero
      evidence: Many applicants have none.
    - columns: [months]
      values: [6, 12, 24, 36]
      really: rounding
      evidence: Time at an address is given in years or half years.
    - columns: [income]
      values: [2, 2.5, 3]
      really: rounding
      evidence: Incomes are stated in round sums.

- source: AER::Medicaid1986
  credit: Medicaid Consumer Survey 1986; Gurmu 1997
  medical: true
  target: visits
  doubtful:
    - columns: [income]
      values: [7.218, 7.993, 7.25, 7.99, 8.377, 9.782]
      kind: spike
      cause: imputation
      basis: evident
      evidence: About a tenth of incomes lie off the midpoints of the bands, and may be group means.
    - columns: [income]
      values: [17.5]
      kind: spike
      cause: cap
      basis: evident
      evidence: The top band is open-ended and twice as full as the one before.
    - columns: [visits]
      between: [48, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two people have twice the visits of anyone else.
    - columns: [school]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: No schooling is six times as common as one year.
  innocent:
    - columns: [income]
      values: [6, 8.5, 11.5]
      really: common value
      evidence: Income is the midpoint of a band.
    - columns: [visits, children]
      values: [0]
      really: true zero
      evidence: Many had no visit, or have no child at home.
    - columns: [school]
      values: [8, 12]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [age]
      really: mixed groups
      evidence: One programme is for young families and the other for the old.
    - columns: [access]
      values: [0]
      really: end of scale
      evidence: The index runs from 0 to 1.

- source: carData::Arrests
  credit: M. Friendly, from records reported by the Toronto Star
  medical: false
  target: released
  positive: 'Yes'
  innocent:
    - columns: [checks]
      values: [0]
      really: true zero
      evidence: These people are in no police database.
    - columns: [checks]
      values: [6]
      really: end of scale
      evidence: There are six databases.
    - columns: [age]
      values: [17, 18, 19]
      really: common value
      evidence: Arrests peak in the late teens.

- source: carData::Chile
  credit: FLACSO/Chile survey of 1988; Fox 2016
  medical: false
  target: vote
  positive: Y
  faults:
    - columns: [population]
      values: [250000]
      kind: spike
      cause: cap
      basis: evident
      evidence: Half the rows share the top value, among them all of Santiago, a city of millions.
  doubtful:
    - columns: [age]
      values: [70]
      kind: spike
      cause: cap
      basis: evident
      evidence: The greatest age is over twice as common as those below it, but so is 60.
    - columns: [income]
      values: [200000]
      kind: spike
      cause: cap
      basis: evident
      evidence: The top band is open-ended, but makes no pile.
  innocent:
    - columns: [statusquo]
      really: honest predictor
      evidence: Support for the regime truly predicts a vote for it.
    - columns: [statusquo]
      values: [-1.29617, 1.5877]
      really: end of scale
      evidence: People who answer every item alike share a score.
    - columns: [age]
      values: [18]
      really: end of sample
      evidence: Voting begins at 18.
    - columns: [age]
      values: [60]
      really: rounding
      evidence: Ages heap on round numbers.
    - columns: [income]
      values: [7500, 15000, 35000]
      really: common value
      evidence: Income is the midpoint of a band.

- source: carData::KosteckiDillon
  credit: Kostecki-Dillon, Monette and Wong 1999
  medical: true
  target: headache
  positive: 'yes'
  group: id
  faults:
    - columns: [airq]
      values: [24.8]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        The commonest reading is a fraction near the mean, where the others are whole numbers.
  doubtful:
    - columns: [time]
      at: 0
      kind: jump
      cause: treatment threshold
      basis: documented
      evidence: Treatment begins at day 0, but headaches change little there.
  innocent:
    - columns: [age]
      really: common value
      evidence: Each patient gives many rows, so single ages make piles.

- source: carData::Wells
  credit: Gelman and Hill 2007
  medical: false
  target: switch
  positive: 'yes'
  innocent:
    - columns: [education]
      values: [0]
      really: true zero
      evidence: Many heads of household had no schooling.
    - columns: [education]
      values: [5, 10]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [arsenic]
      values: [0.51]
      really: end of sample
      evidence: Only wells above the safe level, 0.5, are included.

- source: causaldata::close_elections_lmb
  credit: Lee, Moretti and Butler, Quarterly Journal of Economics 2004;119:807
  medical: false
  target: score
  exclude: [id]
  faults:
    - columns: [demvoteshare]
      at: 0.5
      kind: jump
      cause: treatment threshold
      basis: documented
      evidence: A Democrat takes the seat past half the vote, and the score steps from 18 to 64.
  doubtful:
    - columns: [lagdemvoteshare]
      at: 0.5
      kind: jump
      cause: treatment threshold
      basis: documented
      evidence: >-
        The score steps from 31 to 52 at the last election's threshold, through who holds the seat.
    - columns: [district]
      between: [97, .inf]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Districts run to 45 and then leap to 97, perhaps for seats at large.
  innocent:
    - columns: [demvoteshare, lagdemvoteshare]
      values: [0, 1]
      really: end of scale
      evidence: Unopposed candidates take the whole vote.
    - columns: [state, district]
      really: coded category
      evidence: The numbers name places.
    - columns: [democrat]
      really: honest predictor
      evidence: Party truly predicts how a member votes.

- source: causaldata::thornton_hiv
  credit: Thornton, American Economic Review 2008;98:1829
  medical: true
  target: got
  faults:
    - columns: [hiv2004]
      values: [-1]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A test result of 0 or 1 is -1 for 14 people.
  doubtful:
    - columns: [distvct]
      values: [5.19156]
      kind: spike
      cause: cap
      basis: evident
      evidence: The greatest distance is shared by 119 people, all of one village.
    - columns: [distvct]
      values: [1.38626, 4.84802]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Some 80 people of one village share each distance, perhaps the village's own.
    - columns: [distvct]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Zero is far commoner than any distance near it.
    - columns: [tinc]
      at: 0.05
      kind: jump
      cause: treatment threshold
      basis: documented
      evidence: >-
        The smallest incentive lifts uptake from 34% to 62%, which is the trial's result and no
        fault.
  innocent:
    - columns: [tinc]
      values: [0]
      really: true zero
      evidence: The control group was offered nothing.
    - columns: [tinc]
      values: [0.9456, 1.8912, 2.8368]
      really: common value
      evidence: Vouchers were for round sums of the local currency.
    - columns: [villnum]
      really: coded category
      evidence: The numbers name villages.

- source: COUNT::medpar
  credit: 1991 Arizona Medicare files; Hilbe 2011
  medical: true
  target: died
  faults:
    - columns: [los]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Death ends the stay: 81% of one-day stays are deaths, against about 30% of longer ones.
  innocent:
    - columns: [provnum]
      really: coded category
      evidence: The numbers name hospitals.
    - columns: [type]
      really: coded category
      evidence: The numbers name kinds of admission.

- source: COUNT::rwm5yr
  credit: German health registry 1984-88; Hilbe and Greene 2008
  medical: true
  target: docvis
  group: id
  doubtful:
    - columns: [hhninc]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Four households have no income at all.
    - columns: [educ]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: The top value is far commoner than 17, though it may be the years given to a degree.
  innocent:
    - columns: [docvis, hospvis]
      values: [0]
      really: true zero
      evidence: Many people saw no doctor, and most stayed out of hospital.
    - columns: [educ]
      values: [9, 10.5, 11.5]
      really: common value
      evidence: Each kind of school and training counts for a set number of years.
    - columns: [hhninc]
      values: [2, 2.5, 3, 4]
      really: rounding
      evidence: Incomes are stated in round sums.
    - columns: [age]
      values: [25, 64]
      really: end of sample
      evidence: The sample covers ages 25 to 64.

- source: Ecdat::Benefits
  credit: McCall 1995
  medical: false
  target: ui
  positive: 'yes'
  innocent:
    - columns: [rr]
      values: [0.5]
      really: common value
      evidence: Many states replace exactly half the wage.
    - columns: [state]
      really: coded category
      evidence: The numbers name states.
    - columns: [statemb, stateur]
      really: common value
      evidence: Workers of one state and year share its figures.
    - columns: [tenure]
      values: [1]
      really: common value
      evidence: Short jobs are the most often lost.
    - columns: [age]
      values: [20, 61]
      really: end of sample
      evidence: The sample covers ages 20 to 61.

- source: ISLR::College
  credit: US News and World Report 1995, by way of StatLib
  medical: false
  target: Private
  positive: 'Yes'
  faults:
    - columns: [Grad.Rate]
      values: [118]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A graduation rate cannot pass 100%.
    - columns: [PhD]
      values: [103]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A share of the faculty cannot pass 100%.
  doubtful:
    - columns: [Apps]
      values: [48094]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One college has over twice the applications of the next.
  innocent:
    - columns: [Books]
      values: [400, 500, 600]
      really: rounding
      evidence: Costs are round estimates.
    - columns: [Personal]
      values: [800, 1000, 1200]
      really: rounding
      evidence: Costs are round estimates.
    - columns: [Top25perc, Terminal, Grad.Rate]
      values: [100]
      really: end of scale
      evidence: They are percentages.
    - columns: [Outstate, F.Undergrad, Enroll]
      really: honest predictor
      evidence: Private colleges are truly dearer and smaller.

- source: KMsurv::pneumon
  credit: National Longitudinal Survey of Youth; Klein and Moeschberger 1997, section 1.13
  medical: true
  target: hospital
  faults:
    - columns: [chldage]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It is the age at pneumonia or at the end of follow-up, so almost no child at 12 months was
        admitted.
    - columns: [agepn]
      values: [12]
      kind: spike
      cause: cap
      basis: evident
      evidence: Ages stop at 12 months, which holds 1,622 children against 63 at 11.
  doubtful:
    - columns: [chldage]
      values: [12]
      kind: spike
      cause: cap
      basis: evident
      evidence: Two in three children sit at 12 months, where follow-up ends.
    - columns: [agepn]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is described as the age in hospital, but does not tell the outcome.
    - columns: [alcohol, smoke]
      between: [2, .inf]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: They are described as yes or no, but hold graded amounts.
  innocent:
    - columns: [wmonth, sfmonth]
      values: [0]
      really: true zero
      evidence: Most children were never breast-fed.
    - columns: [nsibs]
      values: [0]
      really: true zero
      evidence: These are only children.
    - columns: [education]
      values: [12]
      really: common value
      evidence: School ends at twelve years.
    - columns: [region, race]
      really: coded category
      evidence: The numbers are codes with no order.

- source: MASS::Aids2
  credit: P. J. Solomon and the Australian National Centre in HIV Epidemiology and Clinical Research
  medical: true
  target: status
  positive: D
  faults:
    - columns: [death]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the date of death, or the closing date of the study for nearly all the living.
  doubtful:
    - columns: [death]
      values: [11504]
      kind: spike
      cause: cap
      basis: documented
      evidence: The closing date holds over a third of the rows.
    - columns: [diag]
      kind: jump
      cause: selection
      basis: evident
      evidence: Late diagnoses had little time in which to die.
  innocent:
    - columns: [age]
      values: [0]
      really: true zero
      evidence: Some patients are infants.

- source: MASS::biopsy
  credit: W. H. Wolberg, University of Wisconsin Hospitals
  medical: true
  target: class
  positive: malignant
  group: ID
  innocent:
    - columns: [V1, V2, V3, V4, V5, V6, V7, V8, V9]
      values: [1, 10]
      really: end of scale
      evidence: Each feature is scored from 1 to 10.
    - columns: [V1, V2, V3, V4, V5, V6, V7, V8, V9]
      really: honest predictor
      evidence: The look of the cells is scored before diagnosis and truly separates the tumours.

- source: MASS::Boston
  credit: Harrison and Rubinfeld 1978
  medical: false
  target: medv
  faults:
    - columns: [medv]
      values: [50]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Sixteen tracts sit at exactly 50, where values just below occur once, and none is higher.
  innocent:
    - columns: [zn]
      values: [0]
      really: true zero
      evidence: Most towns zone no large lots.
    - columns: [age]
      values: [100]
      really: end of scale
      evidence: It is a percentage.
    - columns: [black]
      values: [396.9]
      really: end of scale
      evidence: The formula gives 396.9 for a share of zero.
    - columns: [rad]
      values: [24]
      really: common value
      evidence: The 132 tracts of one city share its index.
    - columns: [tax]
      values: [666]
      really: common value
      evidence: The 132 tracts of one city share its tax rate.
    - columns: [indus]
      values: [18.1]
      really: common value
      evidence: The 132 tracts of one city share its figure.
    - columns: [ptratio]
      values: [20.2]
      really: common value
      evidence: The tracts of one city share its schools.
    - columns: [rm, lstat]
      really: honest predictor
      evidence: Size of house and poverty truly predict value.

- source: medicaldata::covid_testing
  credit: A. E. Obstfeld, Children's Hospital of Philadelphia
  medical: true
  target: result
  positive: positive
  group: subject_id
  exclude: [fake_first_name, fake_last_name]
  faults:
    - columns: [ct_result]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The cycle threshold is the reading from which the result is called.
    - columns: [ct_result]
      values: [45]
      kind: spike
      cause: cap
      basis: evident
      evidence: Samples that never reached the threshold are given the last cycle, 45.
    - columns: [age]
      between: [119, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Five tests are of people aged 119 or 138.
    - columns: [col_rec_tat]
      values: [61370.2]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One sample took seven years to arrive, in a study of 104 days.
    - columns: [rec_ver_tat]
      between: [-.inf, -1]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One result was verified before its sample arrived.
  doubtful:
    - columns: [payor_group, patient_class]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: >-
        They are blank together for nearly half the tests, which are somewhat more often positive.
  innocent:
    - columns: [age]
      values: [0, 1, 2]
      really: common value
      evidence: It is a children's hospital, and ages past infancy are whole years.

- source: medicaldata::indo_rct
  credit: Elmunzer et al., NEJM 2012
  medical: true
  target: outcome
  positive: 1_yes
  exclude: [id]
  doubtful:
    - columns: [bleed]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Bleeding is a later complication, filled in for 27 patients, who had more pancreatitis.
    - columns: [asa, asa81, asa325]
      values: [NA_NA]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: One patient has a blank that was pasted into a label.
  innocent:
    - columns: [risk]
      values: [1]
      really: end of scale
      evidence: The score begins at 1, since every patient had a risk factor.
    - columns: [risk]
      values: [2.5]
      really: common value
      evidence: The score adds whole and half points, and this sum is the commonest.

- source: mlmRev::guImmun
  credit: Rodríguez and Goldman, Guatemalan survey of maternal and child health
  medical: true
  target: immun
  positive: Y
  group: mom
  exclude: [kid]
  doubtful:
    - columns: [husEd]
      values: [U]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: U means unknown, and is plainly labelled so.
  innocent:
    - columns: [comm]
      really: coded category
      evidence: The numbers name communities.
    - columns: [pcInd81]
      really: common value
      evidence: Children of one area share its census figure.

- source: modeldata::stackoverflow
  credit: Stack Overflow Developer Survey, by way of J. Silge
  medical: false
  target: Remote
  positive: Remote
  faults:
    - columns: [YearsCodedJob]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: Years stop at 20, which holds 473 people against 67 at 19.
  doubtful:
    - columns: [CompanySizeNumber]
      values: [10000]
      kind: spike
      cause: cap
      basis: evident
      evidence: Sizes are the lower ends of bands, and the last is open-ended.
    - columns: [Salary]
      between: [-.inf, 2000]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: The lowest salaries may be monthly.
  innocent:
    - columns: [Salary]
      values: [100000, 110000, 120000]
      really: rounding
      evidence: Salaries are round sums.
    - columns: [CareerSatisfaction]
      values: [0, 10]
      really: end of scale
      evidence: The rating runs from 0 to 10.

- source: openintro::yrbss
  credit: US Centers for Disease Control and Prevention, Youth Risk Behavior Surveillance System
  medical: true
  target: weight
  doubtful:
    - columns: [height]
      values: [2.11]
      kind: spike
      cause: cap
      basis: evident
      evidence: Nine pupils have the greatest height, against one an inch below.
    - columns: [age]
      values: [12, 18]
      kind: spike
      cause: cap
      basis: evident
      evidence: The ends probably stand for 12 or younger and 18 or older.
  innocent:
    - columns: [physically_active_7d, strength_training_7d]
      values: [7]
      really: end of scale
      evidence: A week has seven days.
    - columns: [physically_active_7d, strength_training_7d]
      values: [0]
      really: true zero
      evidence: Many pupils did none.
    - columns: [weight]
      values: [54.43, 58.97, 68.04]
      really: rounding
      evidence: These are 120, 130 and 150 pounds.
    - columns: [height]
      really: rounding
      evidence: Heights were given in whole inches.

- source: quantreg::uis
  credit: UIS drug treatment study; Hosmer and Lemeshow 1998
  medical: true
  target: CENSOR
  exclude: [ID]
  faults:
    - columns: [TIME, Y]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: 'Follow-up ends at relapse: all relapsed under 500 days and 5% beyond.'
  doubtful:
    - columns: [LEN.T, FRAC]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Time in treatment is known only on leaving, and relapse can end it.
  innocent:
    - columns: [NDT, LNDT, BECK]
      values: [0]
      really: true zero
      evidence: Some had no earlier treatment, or no symptom of depression.
    - columns: [ND1, ND2]
      really: common value
      evidence: Both are transforms of a count, which spread its small values far apart.
    - columns: [HC, IV]
      really: coded category
      evidence: The numbers name kinds of drug use.
    - columns: [LEN.T]
      values: [90]
      really: common value
      evidence: The short programme lasts 90 days.

- source: Stat2Data::Hawks
  credit: R. Black, Cornell College
  medical: false
  target: Weight
  exclude: [BandNumber]
  faults:
    - columns: [Hallux]
      between: [80, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Seven talons are 8 to 34 cm long, most about ten times the usual for the species.
    - columns: [Wing]
      values: [37.2]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A red-tailed hawk's wing is a tenth of the usual length.
    - columns: [Crop]
      between: [3, .inf]
      kind: outlier
      cause: unit or entry error
      basis: documented
      evidence: The scale runs from 0 to 1, yet four birds have 3 to 5.
  doubtful:
    - columns: [Weight]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A few birds weigh a tenth of, or seven times, the usual for their species.
    - columns: [Sex]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Sex is blank for nearly all of the heaviest species.
  innocent:
    - columns: [Wing, Culmen, Hallux, Tail, StandardTail, Weight]
      really: mixed groups
      evidence: Species of very different size make separate groups.
    - columns: [Species, Wing, Culmen, Tail]
      really: honest predictor
      evidence: Larger birds truly weigh more.
    - columns: [Crop]
      values: [0, 1]
      really: end of scale
      evidence: The crop runs from empty to full.

- source: Stat2Data::NCbirths
  credit: J. Holcomb, from North Carolina birth records of 2001
  medical: true
  target: Low
  exclude: [ID, BirthWeightOz, BirthWeightGm]
  doubtful:
    - columns: [Gained]
      values: [0]
      kind: spike
      cause: cap
      basis: evident
      evidence: Zero holds 22 mothers against 3 at one pound, and may take in those who lost weight.
    - columns: [RaceMom]
      values: [5]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: The code is described as Japanese, yet all these mothers are Hispanic.
    - columns: [Weeks]
      between: [44, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Pregnancies of 44 and 45 weeks are probably misdated.
  innocent:
    - columns: [Weeks, Premie, Plural]
      really: honest predictor
      evidence: Early and multiple births are truly light.
    - columns: [Gained]
      values: [20, 25, 30, 35, 40]
      really: rounding
      evidence: Gains are given to the nearest five pounds.
    - columns: [RaceMom]
      really: coded category
      evidence: The numbers are codes with no order.

- source: stevedata::mm_nhis
  credit: US National Health Interview Survey 2009
  medical: true
  target: hlth
  positive: '5'
  doubtful:
    - columns: [inc]
      values: [167845]
      kind: spike
      cause: cap
      basis: evident
      evidence: A third of the rows share the top value, which stands for an open-ended band.
    - columns: [inc]
      values: [25398.3, 70834.6, 109725]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Three rare values lie between the five common ones, and may fill in vague answers.
    - columns: [yedu]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: All higher degrees seem to count as 18 years.
  innocent:
    - columns: [yedu]
      values: [12, 14, 16]
      really: common value
      evidence: Degrees are converted to their usual years.
    - columns: [age]
      values: [26, 59]
      really: end of sample
      evidence: The sample covers ages 26 to 59.
    - columns: [famsize]
      values: [2]
      really: common value
      evidence: The sample is of couples, so no family is smaller.

- source: survival::colon
  credit: Moertel et al. 1990
  medical: true
  target: status
  group: id
  faults:
    - columns: [time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: 'Follow-up ends at the event: 97% had one under 1,500 days and 5% beyond 2,000.'
  doubtful:
    - columns: [nodes, node4]
      kind: spike
      cause: unit or entry error
      basis: documented
      evidence: >-
        The count of nodes and its flag disagree in some rows, and no one knows which is right.
  innocent:
    - columns: [nodes]
      values: [1]
      really: common value
      evidence: Patients had positive nodes, and one is the commonest count.
    - columns: [extent]
      values: [3]
      really: common value
      evidence: Most tumours reach the serosa.

- source: survival::gbsg
  credit: German Breast Cancer Study Group; Royston and Altman 2013
  medical: true
  target: status
  exclude: [pid]
  faults:
    - columns: [rfstime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Follow-up ends at recurrence or death, so short times are mostly events.
  innocent:
    - columns: [pgr, er]
      values: [0]
      really: true zero
      evidence: These tumours have no receptors.
    - columns: [size]
      values: [20, 25, 30, 35, 40]
      really: rounding
      evidence: Tumours are sized to the nearest five millimetres.
    - columns: [nodes]
      values: [1]
      really: end of sample
      evidence: The trial took patients with at least one positive node.

- source: survival::mgus2
  credit: R. Kyle, Mayo Clinic; Kyle et al., NEJM 2002;346:564
  medical: true
  target: death
  exclude: [id]
  faults:
    - columns: [futime, ptime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: 'Follow-up ends at death: 99% died under two years and fewer than half beyond ten.'
    - columns: [mspike]
      values: [0.5]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        It holds 266 patients against 14 and 37 on either side, as a stand-in for too small to
        measure would.
  doubtful:
    - columns: [mspike]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A spike of zero is odd in patients defined by having one.
    - columns: [pstat]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Progression is learned in follow-up, but tells the outcome only weakly.
    - columns: [dxyr]
      between: [1990, .inf]
      kind: jump
      cause: selection
      basis: evident
      evidence: Late diagnoses had little time in which to die.
  innocent:
    - columns: [age]
      really: honest predictor
      evidence: Nearly all the oldest died in so long a follow-up.
    - columns: [creat]
      values: [0.9, 1, 1.1]
      really: common value
      evidence: These are the commonest normal results.

- source: survival::nwtco
  credit: National Wilms Tumor Study; Breslow and Chatterjee 1999
  medical: true
  target: rel
  exclude: [seqno]
  faults:
    - columns: [edrel]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Follow-up ends at relapse: 70% relapsed under 500 days and almost none beyond 2,000.
  innocent:
    - columns: [histol, instit]
      really: honest predictor
      evidence: Unfavourable histology is known at diagnosis and truly predicts relapse.
    - columns: [age]
      values: [0]
      really: true zero
      evidence: Age is in months, and some tumours are found at birth.
    - columns: [study]
      really: coded category
      evidence: The numbers name two trials.

- source: survival::transplant
  credit: Kim et al., Hepatology 2006;43:345
  medical: true
  target: event
  positive: death
  doubtful:
    - columns: [futime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The wait ends with the outcome, but tells it only weakly.
  innocent:
    - columns: [futime]
      values: [0]
      really: true zero
      evidence: A few patients left the list on the day they joined it.

- source: vcdExtra::Titanicp
  credit: F. Harrell and R. Dawson
  medical: false
  target: survived
  positive: survived
  doubtful:
    - columns: [age]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Of passengers with no age 28% survived, against 41%; most travelled third class.
  innocent:
    - columns: [sibsp, parch]
      values: [0]
      really: true zero
      evidence: Most travelled alone.
    - columns: [sibsp]
      values: [8]
      really: common value
      evidence: One family had nine children aboard.
    - columns: [age]
      between: [-.inf, 1]
      really: common value
      evidence: Infants' ages are fractions of a year.
    - columns: [sex, pclass]
      really: honest predictor
      evidence: Women and first-class passengers truly had the boats.

- source: wooldridge::fertil2
  credit: Botswana Demographic and Health Survey 1988, by way of J. Heakins
  medical: false
  target: usemeth
  doubtful:
    - columns: [mnthborn]
      values: [6]
      kind: spike
      cause: imputation
      basis: evident
      evidence: June is nearly twice as common as other months, and may fill in unknown ones.
    - columns: [knowmeth]
      values: [0]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        No one who knows no method has used one, which may follow from the order of the questions.
    - columns: [idlnchld]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: Eleven answers sit at the maximum, which is also a round number.
    - columns: [agefbrth, monthfm, yearfm, agefm, heduc]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: The blanks go with the outcome, but only mark the childless and the unmarried.
  innocent:
    - columns: [educ, heduc, urb_educ, ceb, children]
      values: [0]
      really: true zero
      evidence: Many had no schooling or no child, or live in the country.
    - columns: [educ, heduc, urb_educ]
      values: [7, 10]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [idlnchld]
      values: [4, 6, 10]
      really: rounding
      evidence: Wishes favour even and round numbers.
    - columns: [age]
      values: [15, 49]
      really: end of sample
      evidence: The survey covers ages 15 to 49.

- source: wooldridge::loanapp
  credit: Federal Reserve Bank of Boston; Hunter and Walker 1996
  medical: false
  target: approve
  exclude: [action, reject]
  faults:
    - columns: [typur]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Only a loan that was made can be sold, so a purchaser means approval in all but three cases.
    - columns: [review]
      values: [999]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Reviews run to 15 and then leap to 999.
    - columns: [term]
      values: [999999]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Terms run to 480 months and then leap to all nines.
    - columns: [lines]
      values: [999999]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Credit lines run to 55 and then leap to all nines.
    - columns: [liq]
      values: [1000000]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Nine applicants share a value over a hundred times the next.
    - columns: [gdlin]
      values: [666]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A yes-or-no item is 666 twice.
  doubtful:
    - columns: [inson, gdlin, unver]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: These verdicts are reached in underwriting, and nearly settle the outcome.
    - columns: [review]
      values: [0]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Files never reviewed were mostly refused.
    - columns: [emp, yjob]
      values: [6, 9]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Items that are otherwise 0 or 1 hold a few sixes and nines.
    - columns: [loanprc]
      between: [1.5, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A few loans are far above the price.
    - columns: [loanprc]
      at: 0.8
      kind: jump
      cause: treatment threshold
      basis: evident
      evidence: Mortgage insurance is sought above 80%, but approval does not step there.
    - columns: [appinc, atotinc, obrat]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A few applicants have no income or obligations at all.
  innocent:
    - columns: [cototinc, other, dep]
      values: [0]
      really: true zero
      evidence: Many have no co-applicant, other financing or dependant.
    - columns: [term]
      values: [180, 360]
      really: common value
      evidence: Mortgages run for 15 or 30 years.
    - columns: [loanprc]
      values: [0.8, 0.9]
      really: common value
      evidence: Deposits are usually a fifth or a tenth.
    - columns: [hrat, obrat]
      values: [28, 36]
      really: common value
      evidence: Borrowers go up to the lenders' usual ratios.
    - columns: [unem]
      really: common value
      evidence: Applicants of one industry share its rate.
    - columns: [occ, prop, mortg]
      really: coded category
      evidence: The numbers name categories.

- source: MASS::Melanoma
  credit: Andersen, Borgan, Gill and Keiding 1993
  medical: true
  target: time
  faults:
    - columns: [status]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It says how follow-up ended, so is known only with the time. Survivors have twice the
        time of the rest.
  doubtful:
    - columns: [year]
      kind: leakage
      cause: by design
      basis: evident
      evidence: >-
        Follow-up closed on one date, so the year of operation bounds the time, and nearly fixes
        it for survivors.
    - columns: [year]
      values: [1974, 1977]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: >-
        Two operations come after intake seems to have ended, and both have very short times.
  innocent:
    - columns: [thickness]
      values: [0.65, 0.81, 0.97, 1.29, 1.62, 1.94, 3.22]
      really: rounding
      evidence: Thickness was read in steps of about 0.16 mm.
    - columns: [thickness, ulcer]
      really: honest predictor
      evidence: Thick and ulcerated tumours truly kill sooner.
    - columns: [status]
      values: [1, 2, 3]
      really: coded category
      evidence: The numbers name three endings and have no order.

- source: datasets::infert
  credit: Trichopoulos and others 1976, British Journal of Obstetrics and Gynaecology 83
  medical: true
  target: case
  group: stratum
  exclude: [pooled.stratum]
  doubtful:
    - columns: [induced, spontaneous]
      values: [2]
      kind: spike
      cause: cap
      basis: documented
      evidence: Two stands for two or more, though the scale has only three steps.
    - columns: [age, parity, education]
      kind: paradox
      cause: by design
      basis: documented
      evidence: >-
        Controls were matched on these, so their bearing on the outcome is an artefact of sampling.
  innocent:
    - columns: [spontaneous]
      really: honest predictor
      evidence: Earlier miscarriages are truly commoner among the cases.
    - columns: [induced, spontaneous]
      values: [0]
      really: true zero
      evidence: Most women had none.

- source: Stat2Data::ICU
  credit: Lemeshow, Teres, Avrunin and Pastides 1988, by way of DASL
  medical: true
  target: Survive
  exclude: [ID]
  doubtful:
    - columns: [SysBP]
      values: [256]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One pressure is 32 above the next, though possible in intensive care.
  innocent:
    - columns: [SysBP]
      values: [100, 110, 120, 130, 140]
      really: rounding
      evidence: Pressures are often read to the nearest ten.
    - columns: [SysBP]
      between: [36, 80]
      really: honest predictor
      evidence: These are patients in shock, who truly die more often.
    - columns: [Pulse]
      values: [60, 80, 88, 100, 120]
      really: rounding
      evidence: Pulses are counted briefly and multiplied, or rounded.
    - columns: [Emergency]
      really: honest predictor
      evidence: It is known on admission, and planned admissions seldom die.
    - columns: [AgeGroup]
      really: coded category
      evidence: The numbers name three bands of age.

- source: HSAUR::epilepsy
  credit: Thall and Vail 1990, Biometrics 46
  medical: true
  target: seizure.rate
  group: subject
  doubtful:
    - columns: [base]
      values: [151]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: >-
        One patient has far more seizures than the rest, before and during the trial. The counts
        agree with each other.
    - columns: [seizure.rate]
      between: [63, 102]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: Five counts from two patients lie far beyond the next, which is 40.
  innocent:
    - columns: [base]
      really: honest predictor
      evidence: Seizures were counted before randomisation, and truly foretell later ones.
    - columns: [seizure.rate]
      values: [0]
      really: true zero
      evidence: Some fortnights pass without a seizure.

- source: survival::cgd
  credit: Fleming and Harrington 1991, appendix D.2
  medical: true
  target: status
  group: id
  faults:
    - columns: [tstop]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        The interval stops at the infection or at the end of study, so an early stop gives the
        infection away.
  doubtful:
    - columns: [height]
      values: [81.3]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        One patient of 26 weighs 55 kg and is 81 cm tall. A leading 1 was probably lost, but it
        is one row.
  innocent:
    - columns: [tstart]
      values: [0]
      really: true zero
      evidence: Every first interval starts on day zero.
    - columns: [treat]
      really: honest predictor
      evidence: Treatment was randomised, and interferon truly prevents infections.
    - columns: [height, weight]
      really: mixed groups
      evidence: >-
        Infants and adults were both enrolled, and patients with many infections repeat their
        values.

- source: stevedata::Dee04
  credit: High School and Beyond; Dee 2004, Journal of Public Economics 88
  medical: false
  target: register
  group: schoolid
  doubtful:
    - columns: [distance]
      values: [35]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Distance stops at 35 with 171 rows, but other multiples of five are as common, so far
        schools may just have been left out.
  innocent:
    - columns: [distance]
      values: [5, 10, 15, 20, 25, 30]
      really: rounding
      evidence: Schools gave the distance in round miles.
    - columns: [distance]
      values: [0]
      really: true zero
      evidence: Some schools have a college next door.
    - columns: [college]
      really: honest predictor
      evidence: People who went to college truly register more.

- source: Stat2Data::Gunnels
  credit: Jake Shorty, Bowdoin College, by way of Stat2Data
  medical: false
  target: Gunnel
  innocent:
    - columns: [Fromlow]
      really: honest predictor
      evidence: >-
        The fish live low on the shore, which is bare only near low tide. None was found after
        two hours.
    - columns: [Subst]
      really: coded category
      evidence: The numbers name thirteen kinds of ground, and those with cobbles shelter the
        fish.
    - columns: [Slope, Rw, Amphiso]
      values: [0]
      really: true zero
      evidence: Many quadrats are flat, bare of weed or without crustaceans.
    - columns: [Rw]
      values: [1]
      really: end of scale
      evidence: Weed cannot cover more than the whole quadrat.
    - columns: [Slope]
      values: [10, 20, 30]
      really: rounding
      evidence: Slope was taken to the nearest ten degrees.

- source: mlmRev::ScotsSec
  credit: Paterson 1991, by way of the Centre for Multilevel Modelling
  medical: false
  target: attain
  faults:
    - columns: [verbal]
      values: [-30]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        The score stops at -30 with 67 pupils, against 13 to 18 at the next scores, so lower scores
        were raised to it.
  doubtful:
    - columns: [verbal]
      values: [40]
      kind: spike
      cause: cap
      basis: evident
      evidence: Six pupils share the top score, four points beyond the next.
    - columns: [social]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        Two thirds have 0 on a scale that otherwise runs 1, 20 and 31, and those at 1 do best.
        Zero may take in unknown class.
    - columns: [attain]
      values: [10]
      kind: spike
      cause: cap
      basis: evident
      evidence: A fifth of pupils have the top grade, over twice as many as the one below.
  innocent:
    - columns: [social]
      values: [1, 20, 31]
      really: coded category
      evidence: These seem to be labels of classes, not amounts.
    - columns: [primary, second]
      really: coded category
      evidence: The numbers name schools.
    - columns: [verbal]
      really: honest predictor
      evidence: The test was taken on entry, years before the outcome.
    - columns: [verbal]
      values: [0]
      really: true zero
      evidence: The score is centred, so zero is an ordinary score.

- source: Ecdat::Somerville
  credit: Seller, Stoll and Chavas 1985, Land Economics 61
  medical: false
  target: visits
  faults:
    - columns: [quality]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        The rating runs from 1 to 5, and 374 people have 0. Almost none of them visited, so it
        means not rated.
    - columns: [quality]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Nearly only visitors gave a rating, so having one gives away that there was a
        visit.
  doubtful:
    - columns: [feeSom]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: The thirteen who paid the annual fee did so because they visit often.
    - columns: [visits]
      values: [88]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: One person made 88 visits, and the next 50.
    - columns: [income]
      values: [9]
      kind: spike
      cause: cap
      basis: evident
      evidence: The top band holds three times as many as the one below, and is probably open.
  innocent:
    - columns: [visits]
      values: [0]
      really: true zero
      evidence: Most boat owners did not go to this lake.
    - columns: [visits]
      values: [10, 15, 20, 25, 30, 40]
      really: rounding
      evidence: Frequent visitors recall round numbers.
    - columns: [costSom, costCon, costHoust]
      really: honest predictor
      evidence: >-
        Travel costs follow from where people live, and the nearer lake is truly visited more.

- source: openintro::fastfood
  credit: OpenIntro, from the nutrition tables of eight chains
  medical: false
  target: calories
  exclude: [item]
  faults:
    - columns: [calories]
      values: [100]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        A chicken club has 100 calories, though 580 come from fat and its nutrients add to about
        1,000.
    - columns: [calcium]
      values: [290]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One sandwich has 290, nearly three times the next and far above the like sandwiches.
  doubtful:
    - columns: [cal_fat]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: It is a part of the outcome, though it adds nothing to the grams of fat.
    - columns: [cholesterol]
      values: [805]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        One burger has far more than any other item, and its calories do not match its nutrients.
    - columns: [total_fat]
      values: [59]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One sandwich has 59 g of fat but only 250 calories from fat.
    - columns: [vit_a]
      values: [180]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: >-
        All nine salads of one chain share this value, three times the next, so it may have been
        copied down.
    - columns: [vit_c]
      values: [200, 400]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two sizes of one sandwich have several times the vitamin of any other item.
    - columns: [vit_a, vit_c, calcium, fiber]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: >-
        Blanks follow the chain. The twelve items without fibre are large, and the other blanks
        tell little.
    - columns: [salad]
      kind: misfit
      cause: unit or entry error
      basis: evident
      evidence: Every item is marked Other, even those named as salads.
  innocent:
    - columns: [total_fat, total_carb, protein]
      really: honest predictor
      evidence: Energy truly comes from these nutrients.
    - columns: [trans_fat, sugar, fiber, cholesterol]
      values: [0]
      really: true zero
      evidence: Many items have none, or too little to declare.
    - columns: [calories]
      values: [2430]
      really: end of sample
      evidence: The largest item is twenty pieces of chicken, and its nutrients add up.

- source: HSAUR::Forbes2000
  credit: Forbes 2004
  medical: false
  target: marketvalue
  exclude: [name]
  faults:
    - columns: [rank]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The rank is worked out from market value together with the three other sums.
  doubtful:
    - columns: [profits]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: Five companies lack profits, and are worth little.
    - columns: [sales, assets]
      kind: paradox
      cause: selection
      basis: documented
      evidence: >-
        Firms are listed for being large in any of four ways, so those small in one must be large
        in another.
  innocent:
    - columns: [profits]
      between: [-25.83, -0.01]
      really: honest predictor
      evidence: >-
        Losses are real, and only large firms can make large ones, so value rises at both ends.
    - columns: [assets]
      really: mixed groups
      evidence: Banks and insurers hold far more assets for their value than other firms.
    - columns: [profits, sales]
      really: honest predictor
      evidence: Earnings and sales truly drive market value.

- source: Stat2Data::GrinnellHouses
  credit: Matt Karjalahti, Lee Logan and Eric Ohrn, by way of Stat2Data
  medical: false
  target: SalePrice
  exclude: [Address]
  faults:
    - columns: [YearBuilt]
      values: [1900]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: >-
        Many older houses are listed as built in 1900. It holds 278 sales, ten times any other
        year.
    - columns: [CostPerSqFt]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the sale price divided by the floor area.
    - columns: [SPLPPct]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It is the sale price as a share of the list price, and the two together give the outcome
        exactly.
    - columns: [CostPerSqFt]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        The 18 houses without a floor area have a cost of zero, though they sold at ordinary prices.
    - columns: [Bedrooms, Baths]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        Twelve houses have no bedroom and twelve no bath. Some are large, and they sell above
        the average.
    - columns: [OrigPrice]
      values: [5990, 17000]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: 'Two first prices lost a digit: the houses were later listed at 59,900 and 117,000.'
  doubtful:
    - columns: [LotSize]
      values: [55]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: One lot is over twice the next, and may be a farm.
    - columns: [LotSize, SquareFeet]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: Blanks are commoner in early years or in thin records, and tell little of price.
  innocent:
    - columns: [ListPrice, OrigPrice]
      really: honest predictor
      evidence: Asking prices are set before the sale, and truly anchor it.
    - columns: [SPLPPct]
      values: [100]
      really: common value
      evidence: Many houses sell at the asking price.
    - columns: [LotSize]
      values: [0.2840909, 0.1721763]
      really: common value
      evidence: The town was laid out in standard lots.
    - columns: [ListPrice, OrigPrice]
      values: [79900, 89900, 129900, 139900]
      really: common value
      evidence: Sellers ask just under a round sum.
    - columns: [DaySold]
      values: [1, 15, 30]
      really: common value
      evidence: Sales tend to close at the start, middle or end of a month.

- source: mosaicData::TenMileRace
  credit: Cherry Blossom Ten Mile Run 2005, by way of mosaicData
  medical: false
  target: net
  faults:
    - columns: [time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the same run timed from the gun, so it is the outcome plus the wait to start.
  doubtful:
    - columns: [net]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        For 869 runners it equals the gun time to the second, so gun time probably stands in for
        a missing chip time.
    - columns: [state]
      values: [Usa, Uhwiesen, IM, EN, GE, SA, LE]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: A few entries are not states or countries in the form of the rest.
  innocent:
    - columns: [state]
      values: [Kenya, Ethiopia]
      really: mixed groups
      evidence: Invited professionals truly run far faster than the field.
    - columns: [sex]
      really: honest predictor
      evidence: Men run faster on average.

- source: stevedata::voteincome
  credit: US Current Population Survey 2000, by way of Zelig and stevedata
  medical: false
  target: vote
  faults:
    - columns: [age]
      values: [85]
      kind: spike
      cause: cap
      basis: documented
      evidence: >-
        Age is said to be probably censored. It stops at 85 with 22 people, against 4 to 10 at
        each age just below.
  doubtful:
    - columns: [income]
      values: [17]
      kind: spike
      cause: cap
      basis: documented
      evidence: >-
        The top band is open above 75,000 dollars and is the largest, but the column is a set
        of bands.
  innocent:
    - columns: [income, education]
      really: coded category
      evidence: The numbers name ordered bands.
    - columns: [age]
      values: [18]
      really: end of sample
      evidence: Only adults can vote.

- source: modeldata::check_times
  credit: CRAN check results of January 2019, by way of modeldata
  medical: false
  target: check_time
  exclude: [package]
  doubtful:
    - columns: [status]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Whether the check finished is known only with its time, but under one in a hundred failed
        and it tells little.
    - columns: [check_time]
      between: [5, 10]
      kind: outlier
      cause: selection
      basis: documented
      evidence: >-
        Checks that stop on an error have their time cut short, and a few times are implausibly
        brief.
    - columns: [src_size]
      values: [47.38469]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: One package is eight times the next.
    - columns: [testthat_size]
      values: [90.40359]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: One package is sixteen times the next.
    - columns: [ns_export]
      values: [2547]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: One package exports three times as much as the next.
    - columns: [authors]
      values: [1]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        Three quarters have one author, and take longer than those with two, so unparsed lists
        may count as one.
    - columns: [ns_export]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A quarter export nothing, probably because exports by pattern were not counted.
  innocent:
    - columns: [imports, suggests, depends, doc_count, doc_size, src_count, src_size, data_count,
        data_size, testthat_count, testthat_size, s3_methods, s4_methods, ns_import]
      values: [0]
      really: true zero
      evidence: Many packages have no such files, methods or dependencies.
    - columns: [r_count, r_size]
      values: [0]
      really: true zero
      evidence: About a hundred packages hold only data or other files.
    - columns: [authors]
      values: [61, 104, 115]
      really: end of sample
      evidence: These collections truly credit very many people.
    - columns: [imports, ns_import, r_size]
      really: honest predictor
      evidence: More code and more dependencies truly take longer to check.

- source: openintro::nycflights
  credit: US Bureau of Transportation Statistics 2013, by way of nycflights13
  medical: false
  target: arr_delay
  exclude: [tailnum]
  faults:
    - columns: [arr_time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It is the actual time of arrival, from which the delay is reckoned. Arrivals in the small
        hours are mostly very late.
  doubtful:
    - columns: [air_time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Time in the air is known only on landing. Alone it tells little, but with distance it
        explains much of what is left.
    - columns: [dep_delay]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It nearly fixes the outcome. It is known before arrival, but not when the flight is booked.
    - columns: [dep_time, hour]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        These are actual times, not planned ones, so a departure after midnight gives a long delay
        away.
    - columns: [dep_time, arr_time]
      values: [2400]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: Midnight is written as 2400, at the far end from the minute after it.
    - columns: [hour]
      values: [24]
      kind: spike
      cause: unit or entry error
      basis: evident
      evidence: Three flights have hour 24 where others have 0.
    - columns: [dep_delay]
      values: [1301]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: One delay is far beyond the rest, but the arrival delay agrees.
  innocent:
    - columns: [dep_delay]
      values: [0]
      really: true zero
      evidence: The flight left on time.
    - columns: [dep_delay]
      between: [-21, -1]
      really: common value
      evidence: Most flights leave a few minutes early.
    - columns: [minute, hour]
      values: [0]
      really: true zero
      evidence: These are ordinary readings of a clock.
    - columns: [distance]
      values: [2475, 762, 2586, 733, 719]
      really: common value
      evidence: Busy routes repeat one distance.
    - columns: [distance]
      values: [4963, 4983]
      really: end of sample
      evidence: These are the flights to Honolulu.
    - columns: [flight]
      really: coded category
      evidence: The numbers name services.

- source: wooldridge::labsup
  credit: US Census 1980; Angrist and Evans 1998
  medical: false
  target: worked
  faults:
    - columns: [weeks]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Weeks worked are zero exactly when the mother did not work.
    - columns: [hours]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Hours worked are zero exactly when the mother did not work.
    - columns: [labinc]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Her earnings are positive almost only when she worked.
    - columns: [faminc]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It includes her earnings, so its gap from the other income gives the outcome away.
    - columns: [faminc, nonmomi]
      values: [157.438]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Both stop at one sum, shared by 167 and 83 families. Few mothers work at the second, as
        it is the capped total less nothing.
    - columns: [hours]
      values: [99]
      kind: spike
      cause: cap
      basis: evident
      evidence: Hours stop at 99 with 60 women, against 4 from 91 to 98.
  doubtful:
    - columns: [labinc]
      values: [157.438]
      kind: spike
      cause: cap
      basis: evident
      evidence: Ten women share the same top code, though two lie above it.
    - columns: [faminc]
      values: [-20.98123]
      kind: spike
      cause: cap
      basis: evident
      evidence: Three families share the greatest loss, which looks like a bottom code.
    - columns: [nonmomi]
      between: [-39.94, -0.001]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: Negative sums may be business losses, or arise from subtracting her earnings.
    - columns: [educ]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 20, which is commoner than 19.
  innocent:
    - columns: [hours]
      values: [20, 30, 35, 40]
      really: common value
      evidence: These are usual working weeks.
    - columns: [weeks]
      values: [52]
      really: end of scale
      evidence: A year has no more weeks.
    - columns: [weeks, hours, labinc]
      values: [0]
      really: true zero
      evidence: Two fifths of the mothers did not work.
    - columns: [educ]
      values: [6, 12, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [age]
      values: [21, 35]
      really: end of sample
      evidence: Only mothers of 21 to 35 were kept.
    - columns: [kids]
      values: [2]
      really: end of sample
      evidence: Only mothers of two or more were kept.
    - columns: [faminc, nonmomi]
      values: [21.00222, 25.20058, 31.49809]
      really: rounding
      evidence: Round incomes were reported and then scaled for inflation.

- source: wooldridge::cps78_85
  credit: US Current Population Survey 1978 and 1985; Henry Farber
  medical: false
  target: lwage
  doubtful:
    - columns: [lwage]
      values: [3.2179]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Seven people earn 24.98 an hour, which is a weekly top code of 999 over 40 hours. A few
        earn more.
    - columns: [lwage]
      values: [-0.47, -0.078, 0, 3.7955]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Three wages are a dollar an hour or less, and one is far above the rest.
    - columns: [educ]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is commoner than 17.
    - columns: [exper]
      kind: shift
      cause: unit or entry error
      basis: evident
      evidence: In 1978 it is one year more than the stated formula gives, and in 1985 it is not.
  innocent:
    - columns: [educ]
      values: [12, 16]
      really: common value
      evidence: High school and college end at these years.
    - columns: [y85educ]
      values: [0]
      really: true zero
      evidence: It is schooling times a year indicator, so it is zero in 1978.
    - columns: [lwage]
      values: [1.3863, 1.6094, 1.8326, 2.0149, 2.3026]
      really: rounding
      evidence: These are the logs of round hourly or weekly wages.
    - columns: [age]
      values: [18, 64]
      really: end of sample
      evidence: Only people of working age were kept.
    - columns: [year, y85]
      really: honest predictor
      evidence: Wages are in the dollars of their year, and rose with prices.

- source: geepack::respiratory
  credit: Koch and others 1990, by way of geepack
  medical: true
  target: outcome
  group: id
  doubtful:
    - columns: [id]
      kind: dependence
      cause: by design
      basis: evident
      evidence: Numbers start again in the second clinic, so 111 patients share 56 of them.
  innocent:
    - columns: [baseline]
      really: honest predictor
      evidence: Status was taken before treatment, and tends to persist.
    - columns: [center]
      really: coded category
      evidence: The numbers name two clinics.
    - columns: [age]
      really: mixed groups
      evidence: Each patient gives four rows, so the outcome at one age may rest on very few people.

- source: MASS::bacteria
  credit: Amanda Leach, Menzies School of Health Research, by way of MASS
  medical: true
  target: y
  positive: y
  group: ID
  doubtful:
    - columns: [trt]
      kind: dependence
      cause: by design
      basis: documented
      evidence: It only recodes the arm and the compliance column.
  innocent:
    - columns: [week]
      values: [0]
      really: true zero
      evidence: The first test was at the start of the trial.
    - columns: [week]
      values: [11]
      really: end of sample
      evidence: The last planned test came five weeks after the one before.

- source: stevedata::anes_vote84
  credit: American National Election Studies 1984, by way of stevedata
  medical: false
  target: vote
  exclude: [uid]
  faults:
    - columns: [age]
      blank: true
      kind: missingness
      cause: leakage
      basis: evident
      evidence: >-
        Age is blank for a third. Of those with an outcome 27% voted, against 84% of the rest,
        so it seems to come from voter records.
  doubtful:
    - columns: [vote]
      blank: true
      kind: missingness
      cause: selection
      basis: documented
      evidence: >-
        Claims of voting that records could not confirm were blanked. There are 251 blanks, where
        the notes tell of 85.
    - columns: [stateabb]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: The state is blank for 268 people, who vote about as often as the rest.
  innocent:
    - columns: [polint]
      values: [-1, 0]
      really: coded category
      evidence: The scale of interest runs from -1 to 1, and -1 is not a missing answer.
    - columns: [educ]
      really: coded category
      evidence: The numbers name ten levels of schooling, some of them rare.
    - columns: [polint, educ]
      really: honest predictor
      evidence: Interested and educated people truly vote more.

- source: survival::cancer
  credit: Loprinzi and others 1994, North Central Cancer Treatment Group
  medical: true
  target: status
  positive: "2"
  doubtful:
    - columns: [time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It runs to death or censoring, so is known only with the outcome, but tells little of
        it.
    - columns: [meal.cal]
      between: [2200, 2600]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Five values stand 700 or more above all others.
    - columns: [wt.loss]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: Thirteen of the fourteen patients without it died.
    - columns: [meal.cal]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: A fifth are blank, and die about as often as the rest.
  innocent:
    - columns: [wt.loss]
      values: [0]
      really: true zero
      evidence: Many patients kept their weight.
    - columns: [wt.loss]
      between: [-24, -1]
      really: end of sample
      evidence: Some patients gained weight.
    - columns: [wt.loss]
      values: [5, 10, 15, 20]
      really: rounding
      evidence: Patients recall round numbers of pounds.
    - columns: [meal.cal]
      values: [1025, 1075, 1175, 1225]
      really: common value
      evidence: Calories seem to be added up from standard portions.
    - columns: [ph.karno, pat.karno]
      values: [100]
      really: end of scale
      evidence: The scale ends at 100.
    - columns: [inst]
      really: coded category
      evidence: The numbers name hospitals.

- source: Stat2Data::YouthRisk
  credit: US Youth Risk Behavior Surveillance System 2007
  medical: true
  target: ride.alc.driver
  faults:
    - columns: [DriverLicense]
      kind: dependence
      cause: imputation
      basis: evident
      evidence: >-
        It is said to be holding a licence, but is 1 for everyone of 16 or more and 0 for all
        others, so it was filled in from age.
  doubtful:
    - columns: [age4]
      values: [14, 18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Ages stop at 14 and 18, so younger and older pupils were probably folded in.
    - columns: [female, smoke, grade]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: Some answers are blank, and the outcome there differs only a little.
  innocent:
    - columns: [smoke]
      really: honest predictor
      evidence: Risky habits truly go together.
    - columns: [grade]
      values: [9, 12]
      really: end of sample
      evidence: Only high schools were surveyed.

- source: causaldata::adult_services
  credit: Cunningham and Kendall 2011, Journal of Urban Economics 69
  medical: true
  target: unsafe
  group: id
  faults:
    - columns: [session, age, age_cl, appearance_cl, bmi, schooling, asq_cl, provider_second,
        asian_cl, black_cl, hispanic_cl, othrace_cl, reg, hot, massage_cl, lnw, llength, asian,
        black, hispanic, other, white, asq, cohab, married, divorced, separated, nevermarried,
        widowed]
      blank: true
      kind: missingness
      cause: imputation
      basis: evident
      evidence: >-
        Sixty rows are blank in every column but the outcome, which is 0 in all of them, against
        about half elsewhere.
  doubtful:
    - columns: [schooling]
      kind: spike
      cause: imputation
      basis: documented
      evidence: >-
        Years are said to be imputed. They take four values, so were probably assigned from levels
        of schooling.
    - columns: [lnw]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        The price is settled in the same session and may depend on the outcome, but tells little
        of it.
    - columns: [llength]
      between: [7.9, 8.9]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: A few sessions last two to five days.
  innocent:
    - columns: [age_cl]
      values: [30, 35, 40, 45, 50, 55, 60]
      really: rounding
      evidence: The ages of clients are guessed to the nearest five.
    - columns: [asq_cl]
      values: [900, 1225, 1600, 2025, 2500, 3025, 3600]
      really: rounding
      evidence: These are the squares of guessed ages.
    - columns: [llength]
      values: [3.401197, 4.094345, 4.49981, 4.787492]
      really: common value
      evidence: Sessions are booked by the half hour.
    - columns: [lnw]
      values: [5.298317, 5.521461, 5.703783, 5.991465]
      really: common value
      evidence: These are the logs of round hourly prices.
    - columns: [provider_second]
      really: coded category
      evidence: No and yes are written as 1 and 2.

- source: carData::GSSvocab
  credit: US General Social Survey 1978 to 2016, by way of carData
  medical: false
  target: vocab
  faults:
    - columns: [age]
      values: [89]
      kind: spike
      cause: cap
      basis: evident
      evidence: Age stops at 89 with 179 people, against 62 at 88.
    - columns: [educ]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 20 with 698 people, against 434 at 19.
  doubtful:
    - columns: [educ, educGroup]
      blank: true
      kind: missingness
      cause: unknown
      basis: documented
      evidence: Refusals were turned to blanks, and these 81 people score about a word lower.
    - columns: [vocab]
      blank: true
      kind: missingness
      cause: selection
      basis: documented
      evidence: The score is blank for 1,348 people who gave no answer or were not asked.
    - columns: [vocab, educ]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: A few zeros may stand for no answer, though both are possible.
  innocent:
    - columns: [educ]
      values: [8, 12, 14, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [vocab]
      values: [10]
      really: end of scale
      evidence: The test has ten words.
    - columns: [age]
      values: [18]
      really: end of sample
      evidence: Only adults are surveyed.
    - columns: [educ, educGroup]
      really: honest predictor
      evidence: Schooling truly goes with vocabulary.

- source: survival::bladder1
  credit: Byar, in Andrews and Herzberg 1985; Wei, Lin and Weissfeld 1989
  medical: true
  target: recur
  group: id
  faults:
    - columns: [enum]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It counts the intervals of a patient, so the number of recurrences is at least one less
        than it.
    - columns: [status]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It says whether the interval ended in a recurrence, which is what the outcome counts.
    - columns: [rtumor, rsize]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Both are measured at a recurrence, so any value shows that there was one.
    - columns: [start]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: An interval starts after month zero only if a recurrence came before it.
    - columns: [rtumor, rsize]
      values: [.]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        A full stop stands for no value in 108 and 162 rows, turning the numbers to text. Some
        of those rows are recurrences.
    - columns: [rtumor]
      values: ['8']
      kind: spike
      cause: cap
      basis: evident
      evidence: The count stops at 8 with 24 rows, against 3 each at 6 and 7.
    - columns: [number]
      values: [8]
      kind: spike
      cause: cap
      basis: documented
      evidence: Eight stands for eight or more. Nine rows have it and none has seven.
  doubtful:
    - columns: [stop]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the time of recurrence or censoring, but alone tells little of the count.
  innocent:
    - columns: [recur]
      values: [0]
      really: true zero
      evidence: Many patients had no recurrence.
    - columns: [start]
      values: [0]
      really: true zero
      evidence: Every first interval starts at month zero.
    - columns: [number, size]
      values: [1]
      really: common value
      evidence: Most patients began with one small tumour.

- source: openintro::gss2010
  credit: US General Social Survey 2010, by way of OpenIntro
  medical: true
  target: mntlhlth
  faults:
    - columns: [hrs1]
      values: [89]
      kind: spike
      cause: cap
      basis: evident
      evidence: Hours stop at 89 with 12 people, against 5 in all from 81 to 88.
    - columns: [hrs1]
      values: [9]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        Thirty-five people work nine hours, against 7 at eight and 9 at ten. So odd a heap looks
        like a code or a recoding slip.
  doubtful:
    - columns: [hrsrelax]
      between: [16, 24]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Eight people relax for 16 hours or more after a day of work.
  innocent:
    - columns: [mntlhlth, hrsrelax, hrs1]
      blank: true
      really: blank by design
      evidence: These were asked only of people in work.
    - columns: [grass]
      blank: true
      really: blank by design
      evidence: The question was put to only part of the sample.
    - columns: [mntlhlth, hrsrelax]
      values: [0]
      really: true zero
      evidence: Most had no bad day, and some have no free time.
    - columns: [mntlhlth]
      values: [30]
      really: end of scale
      evidence: The question covers thirty days.
    - columns: [mntlhlth]
      values: [5, 10, 15, 20]
      really: rounding
      evidence: Days are recalled in round numbers.
    - columns: [hrs1]
      values: [20, 30, 40, 45, 50, 60]
      really: common value
      evidence: These are usual or rounded working weeks.

- source: Ecdat::breaches
  credit: US Department of Health and Human Services 2014; Spencer Graves
  medical: false
  target: Individuals_Affected
  exclude: [Number, Name_of_Covered_Entity]
  doubtful:
    - columns: [Date_Posted_or_Updated]
      values: ['2014-01-23']
      kind: spike
      cause: by design
      basis: evident
      evidence: >-
        Two thirds share one date, probably a reload of the database and not the day of posting.
    - columns: [Summary]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        The account is written afterwards and may state the number affected, but most are blank.
    - columns: [year]
      between: [1997, 2007]
      kind: outlier
      cause: unknown
      basis: documented
      evidence: >-
        Nine breaches start years before reporting began. Other dates were mistyped and have been
        corrected.
    - columns: [Individuals_Affected]
      values: [4029530, 4900000]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: Two breaches are over twice the next, and dominate any mean.
  innocent:
    - columns: [Individuals_Affected]
      values: [500]
      really: end of sample
      evidence: Only breaches of 500 or more must be reported.
    - columns: [Individuals_Affected]
      values: [1000, 1500, 2000, 3000, 10000]
      really: rounding
      evidence: Many sizes are estimates.
    - columns: [Business_Associate_Involved]
      blank: true
      really: blank by design
      evidence: It is blank when no subcontractor was involved.
    - columns: [breach_end]
      blank: true
      really: blank by design
      evidence: It is blank when the breach has a single date.

- source: DAAG::cricketer
  credit: Aggleton, Bland, Kentridge and Neave 1994, British Medical Journal 309
  medical: true
  target: dead
  faults:
    - columns: [cause]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: One of its levels is being alive, so it copies the outcome.
    - columns: [inbed]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It marks deaths in bed, which are nearly all the deaths.
    - columns: [acd, kia]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Each marks a manner of death, so everyone who has it is dead.
    - columns: [life]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the age at death or in 1992, so with the year of birth it shows who died.
  innocent:
    - columns: [year]
      really: honest predictor
      evidence: Men born long before 1992 had truly all died by then.
    - columns: [year]
      values: [1840, 1960]
      really: end of sample
      evidence: Only these years of birth were gathered.

- source: openintro::ncbirths
  credit: North Carolina birth records 2004, by way of OpenIntro
  medical: true
  target: weight
  faults:
    - columns: [lowbirthweight]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the outcome cut at five and a half pounds.
    - columns: [fage]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: The age of the father is blank for 171 births, which are about half a pound lighter.
  doubtful:
    - columns: [gained]
      values: [0]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Twenty-eight mothers gained exactly nothing, against 3 at each next pound, and none lost
        weight. Losses were probably set to zero.
    - columns: [gained, visits]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: The 27 and 9 births without these are lighter.
    - columns: [visits]
      values: [30]
      kind: spike
      cause: cap
      basis: evident
      evidence: Five mothers have 30 visits, and none has 27 to 29 or more than 30.
    - columns: [weeks]
      between: [44, 45]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Seventeen pregnancies are implausibly long, probably from mistaken dates.
    - columns: [visits, gained]
      kind: reversal
      cause: confounding
      basis: evident
      evidence: >-
        Both build up until birth, so short pregnancies have less of each, and troubled ones bring
        many visits.
  innocent:
    - columns: [weeks, premie]
      really: honest predictor
      evidence: Babies born early are truly lighter.
    - columns: [gained]
      values: [20, 25, 30, 35, 40, 50]
      really: rounding
      evidence: Gains are given in round pounds.
    - columns: [visits]
      values: [10, 12, 15]
      really: common value
      evidence: These are usual or rounded counts of visits.
    - columns: [visits]
      values: [0]
      really: true zero
      evidence: A few mothers had no care before birth.

- source: mlmRev::Contraception
  credit: Bangladesh Fertility Survey 1988; Huq and Cleland 1990
  medical: true
  target: use
  positive: Y
  exclude: [woman]
  innocent:
    - columns: [age]
      really: honest predictor
      evidence: >-
        Use truly rises and then falls with age. The column is centred, so negative values are
        sound.
    - columns: [age]
      values: [-9.5599, -5.5599, 0.44]
      really: rounding
      evidence: Some ages are heaped, as many women do not know theirs exactly.
    - columns: [district]
      really: coded category
      evidence: The numbers name districts.
    - columns: [livch]
      values: [3+]
      really: coded category
      evidence: The top level is openly three or more.

- source: dslabs::brca
  credit: Street, Wolberg and Mangasarian 1993, by way of the UCI repository
  medical: true
  target: y
  positive: M
  doubtful:
    - columns: [x.area_se]
      values: [525.6, 542.2]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: >-
        Two masses have over twice the spread of the next, and their radius and perimeter agree.
    - columns: [x.concavity_se]
      values: [0.3038, 0.396]
      kind: outlier
      cause: unknown
      basis: evident
      evidence: Two values are twice the next or more.
  innocent:
    - columns: [x.concavity_mean, x.concave_pts_mean, x.concavity_se, x.concave_pts_se, x.concavity_worst,
        x.concave_pts_worst]
      values: [0]
      really: true zero
      evidence: >-
        Thirteen benign masses have nuclei without any dent, and other values run down close to
        zero.
    - columns: [x.radius_worst, x.perimeter_worst, x.area_worst, x.concave_pts_worst, x.concave_pts_mean,
        x.radius_mean, x.perimeter_mean, x.area_mean, x.concavity_mean, x.area_se]
      really: honest predictor
      evidence: >-
        Malignant nuclei are truly larger and more ragged, and were measured from the slide alone.
