# The reported part of the field benchmark. Do not read it or tune on it while working on the checks.
# Model-labelled: a language model read each table's documentation and values, and saw no audit.
# No clinician has checked the labels. tables.py describes the fields and the split.

- source: cran/bayesm-customerSat.csv
  credit: Rossi, Gilula and Allenby 2001, Journal of the American Statistical Association
  medical: false
  target: q1
  innocent:
  - columns: [q1, q2, q3, q4, q5, q6, q7, q8, q9, q10]
    values: [1, 10]
    really: end of scale
    evidence: Every item is rated from 1 to 10.
  - columns: [q1, q2, q3, q4, q5, q6, q7, q8, q9, q10]
    values: [5, 8]
    really: common value
    evidence: Raters favour the middle of the scale and 8 on every item.
  - columns: [q2, q3, q4, q5, q6]
    really: honest predictor
    evidence: Ratings of single aspects rise with the overall rating, as one would expect.

- source: cran/clubSandwich-AchievementAwardsRCT.csv
  credit: Angrist and Lavy 2009, American Economic Review
  medical: false
  target: Bagrut_status
  exclude: [student_id, school_id]
  faults:
  - columns: [lagscore]
    values: [0]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: All 4,338 students of 1999 have a score of 0 and no quartile. They pass at the usual 25%,
      against under 1% for the zeros of later years.
  - columns: [awarded]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: 'Units awarded are the result of the same exams as the certificate: 1% pass with none and
      66% with 24.'
  doubtful:
  - columns: [attempted, achv_math, achv_english, achv_hebrew]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: Units attempted and subject requirements met come from the same exams as the outcome, but
      predict it only moderately.
  - columns: [lagscore]
    values: [100]
    kind: spike
    cause: cap
    basis: evident
    evidence: 76 scores are exactly 100, against 7 at 99, and only 26% of them pass, against 65% just
      below.
  - columns: [awarded, attempted]
    values: [24]
    kind: spike
    cause: cap
    basis: evident
    evidence: Only 0, 18, 20, 22 and 24 occur, and 24 is four times as common as 22, so it seems to take
      in all higher counts.
  - columns: [awarded, attempted]
    values: [0]
    kind: spike
    cause: unknown
    basis: evident
    evidence: Nothing lies between 0 and 18, so 0 seems to stand for any lower count.
  - columns: [father_ed, mother_ed]
    values: [6, 7, 10, 11]
    kind: spike
    cause: imputation
    basis: evident
    evidence: Piles at 10 and 11 years, and for mothers at 6 and 7, change size sharply between cohorts,
      as filled-in group means would.
  innocent:
  - columns: [qrtl, half]
    blank: true
    really: blank by design
    evidence: They are blank for exactly the 1999 cohort, which has no earlier score to rank.
  - columns: [father_ed, mother_ed]
    values: [8, 12]
    really: common value
    evidence: Stages of schooling end at these years.
  - columns: [pair]
    really: coded category
    evidence: The numbers name matched pairs of schools.
  - columns: [qrtl, half]
    really: honest predictor
    evidence: They rank a score from before the exams.

- source: cran/clubSandwich-dropoutPrevention.csv
  credit: Wilson, Lipsey, Tanner-Smith, Huang and Steinka-Fry 2011, Campbell Systematic Reviews
  medical: false
  target: LOR1
  group: studyID
  exclude: [studySample]
  faults:
  - columns: [service_hrs]
    between: [-.inf, -0.001]
    kind: outlier
    cause: imputation
    basis: documented
    evidence: Eight programmes have negative weekly hours, down to -20. The help page says that gaps were
      filled in.
  - columns: [male_pct, white_pct]
    between: [-.inf, -0.001]
    kind: outlier
    cause: imputation
    basis: documented
    evidence: Seven shares are below zero, which no sample can have. The help page says that gaps were
      filled in.
  doubtful:
  - columns: [attrition]
    between: [-.inf, -0.001]
    kind: outlier
    cause: imputation
    basis: evident
    evidence: Twelve values are negative, one of them -1. They may be filled in, or samples may have grown.
  - columns: [LOR1]
    values: [0]
    kind: spike
    cause: imputation
    basis: evident
    evidence: Nineteen effects from eight studies are exactly 0. They may be equal rates or stand-ins
      for a null result.
  innocent:
  - columns: [attrition]
    values: [0]
    really: true zero
    evidence: A third of the samples lost nobody.
  - columns: [male_pct, white_pct]
    values: [0, 1]
    really: end of scale
    evidence: Some samples are all of one sex, or have no or only white pupils.
  - columns: [service_hrs]
    values: [33.75, 35]
    really: common value
    evidence: Whole-school programmes take a full school week.
  - columns: [duration]
    values: [38.7, 116.1, 144]
    really: common value
    evidence: These are one, three and four school years in weeks.
  - columns: [average_age]
    values: [5.43]
    really: mixed groups
    evidence: The eight rows come from one study of young children.

- source: cran/Epi-brv.csv
  credit: Jagger and Sutton 1991, Statistics in Medicine
  medical: true
  target: fail
  group: couple
  exclude: [id]
  faults:
  - columns: [dosp]
    values: [14610]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: 157 people whose spouse did not die have the made-up date 1 January 2000, nine years past
      any real one.
  - columns: [dox]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: The exit date is the date of death for all who died, and the closing date for exactly the
      121 survivors.
  innocent:
  - columns: [disab]
    values: [0]
    really: true zero
    evidence: Most had no disability.
  - columns: [group]
    really: coded category
    evidence: The numbers are three kinds of household.
  - columns: [health]
    values: [2]
    really: end of scale
    evidence: The score runs from 0 to 2.

- source: cran/Epi-diet.csv
  credit: Clayton and Hills 1993, Statistical Models in Epidemiology
  medical: true
  target: chd
  exclude: [id]
  faults:
  - columns: [fail]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: Exit codes 1, 3 and 13 are exactly the 46 coronary events.
  - columns: [y, dox]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: 'Follow-up stops at the event: 43% of the shortest fifth are cases against 1% of the longest,
      and none of the 184 who left on the closing date is.'
  doubtful:
  - columns: [fibre]
    between: [4.5, .inf]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two intakes are about three times the median, which is high but possible.
  innocent:
  - columns: [height]
    values: [172.72, 177.8]
    really: rounding
    evidence: Heights were converted from inches, so 68 and 70 inches repeat.
  - columns: [month]
    really: coded category
    evidence: The numbers are calendar months.

- source: cran/Epi-thoro.csv
  credit: Andersson, Vyberg, Visfeldt, Carstensen and Storm 1994, Radiation Research
  medical: true
  target: liver
  exclude: [id]
  faults:
  - columns: [liverdat]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: The date of diagnosis is filled in for exactly the 130 patients with liver cancer.
  - columns: [hepcc, chola, hmang]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: These are types of liver cancer, so everyone who has one has the outcome.
  - columns: [cause]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: The cause of death is known only afterwards. One cause holds about three quarters of the
      liver cancers, and hardly any are among the 504 blanks.
  doubtful:
  - columns: [exitdat, exitstat]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: Both are known only when follow-up ends. Nearly all cases had died, but so had most others.
  innocent:
  - columns: [volume]
    values: [0]
    really: true zero
    evidence: The 1,480 controls had no Thorotrast.
  - columns: [volume]
    values: [10, 20, 30, 40]
    really: common value
    evidence: Doses come in multiples of 10 ml.
  - columns: [contrast, volume]
    really: honest predictor
    evidence: The exposure came decades before the cancers, and is their cause.

- source: cran/epicalc-Outbreak.csv
  credit: Thaikruea, Pataraarechachai, Savanpunyalert and Naluponjiragul 1995, Southeast Asian Journal
    of Tropical Medicine and Public Health
  medical: true
  target: diarrhea
  exclude: [id]
  faults:
  - columns: [age]
    values: [99]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: Sixty people of unknown age are entered as 99, while the oldest real age is 58.
  - columns: [eclair]
    values: [80, 90]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: 122 rows hold 80 or 90 for an unknown amount, while real counts stop at 20.
  - columns: [beefcurry, saltegg, water]
    values: [9]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: Five or six rows in each of these 0/1 columns hold 9 for unknown.
  - columns: [onset]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: 'Only those who fell ill have a time of onset: half of them had diarrhoea, against 4 of
      the 629 without one.'
  doubtful:
  - columns: [nausea, vomiting, abdpain]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: They are symptoms of the same illness and not exposures; diarrhoea is about 50% with each
      and 3% without.
  - columns: [exptime]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: None of the 39 without a time of exposure had diarrhoea, perhaps because they did not eat.
  - columns: [age]
    values: [1]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two people at a sports day are aged 1, and the next youngest is 6.
  innocent:
  - columns: [eclair]
    values: [0]
    really: true zero
    evidence: Those who ate none were rarely ill, since the eclairs carried the illness.
  - columns: [eclair]
    values: [2]
    really: common value
    evidence: Two pieces was the usual helping.
  - columns: [exptime]
    values: [25330825180000, 25330825183000]
    really: common value
    evidence: Most ate at the evening meal, at six or half past.

- source: cran/epicalc-Planning.csv
  credit: R package epicalc
  medical: true
  target: BPS
  exclude: [ID]
  faults:
  - columns: [BPS, BPD]
    values: [999]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: Seven women have 999 for both pressures.
  - columns: [WT]
    values: [99.9]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: Five weights are 99.9, while the heaviest real one is 73.8 kg.
  - columns: [HT]
    values: [999]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: Five heights are 999.
  - columns: [PED, INCOME]
    values: [9]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: About a tenth of each column is 9, which is not one of its levels.
  - columns: [AM]
    values: [99]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: One woman of 31 has 99 as her age at marriage.
  - columns: [BPS, BPD, WT, HT]
    values: [0]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One woman has 0 for both pressures, weight and height.
  - columns: [HT]
    values: [585]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One height is 585 cm.
  - columns: [WT]
    values: [16]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: The woman of 585 cm weighs 16 kg, so digits seem to have slipped between the columns.
  doubtful:
  - columns: [RELIG, REASON]
    values: [9]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: The code for unknown occurs in only one or two rows of each.
  - columns: [PED, INCOME]
    values: [0, 6]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One education is 0 and one income is 6, and neither is a listed level.
  innocent:
  - columns: [BPS, BPD]
    values: [60, 70, 80, 90, 100, 110, 120, 130]
    really: rounding
    evidence: Pressures were read to the nearest 10.
  - columns: [AM]
    values: [20]
    really: common value
    evidence: Twenty is the usual age at marriage.
  - columns: [RELIG, REASON]
    values: [1, 2]
    really: coded category
    evidence: The numbers name religions and reasons.

- source: cran/epicalc-Xerop.csv
  credit: Zeger and Karim 1991, JASA; Diggle et al., Analysis of Longitudinal Data
  medical: true
  target: respinfect
  group: id
  innocent:
  - columns: [age.month, baseline.age]
    between: [-32, -1]
    really: common value
    evidence: 'Negative ages are not errors: they make up about half of each column and rise by three
      months a visit, so age is centred.'
  - columns: [ht.for.age]
    between: [-12, -1]
    really: common value
    evidence: The score is centred near zero, so negative values are short children.
  - columns: [baseline.age]
    values: [-32]
    really: end of sample
    evidence: These are the youngest children enrolled, each repeated at every visit.
  - columns: [season]
    really: coded category
    evidence: The numbers are four seasons, and infections peak in the second.

- source: cran/epitools-wcgs.csv
  credit: Western Collaborative Group Study; UC Berkeley School of Public Health; R package epitools
  medical: true
  target: chd69
  exclude: [id]
  faults:
  - columns: [typechd]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: The type of coronary event is above 0 for exactly the 257 cases.
  - columns: [time169]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: 'Follow-up stops at the event: 31% of the shortest fifth are cases, against almost none
      of the longest.'
  doubtful:
  - columns: [chol0]
    values: [645]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One value of 645 stands far above the next, 414, but is possible.
  - columns: [weight0]
    values: [78]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One man of 70 inches weighs 78 pounds, perhaps for 178.
  - columns: [ncigs0]
    values: [99]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: One man smokes 99 a day, which may be a code or the most that two digits hold.
  innocent:
  - columns: [ncigs0]
    values: [0]
    really: true zero
    evidence: Half did not smoke.
  - columns: [ncigs0]
    values: [10, 20, 30, 40]
    really: rounding
    evidence: Smokers report packs and half packs.
  - columns: [sbp0, dbp0]
    values: [70, 80, 90, 110, 120, 130, 140]
    really: rounding
    evidence: Pressures heap at multiples of 10.
  - columns: [weight0]
    values: [150, 155, 160, 165, 170, 175, 180, 185, 190]
    really: rounding
    evidence: Weights heap at multiples of 5 pounds.
  - columns: [age0]
    values: [39]
    really: end of sample
    evidence: Recruitment began at 39.
  - columns: [behpat0]
    really: coded category
    evidence: The numbers are four types of behaviour.

- source: cran/epitools-wnv.csv
  credit: California Department of Health Services 2004; R package epitools
  medical: true
  target: death
  positive: 'Yes'
  exclude: [id]
  faults:
  - columns: [death]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: 'The outcome is blank in 198 rows: two thirds of those with an unknown syndrome, against
      2% of the rest.'
  doubtful:
  - columns: [syndrome]
    values: [Unknown]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: Over a third have the level Unknown, which is plainly named but stands for missing.
  - columns: [syndrome]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: Nobody classed as plain fever died, and the class may have been settled after the illness
      ended.
  innocent:
  - columns: [age]
    really: honest predictor
    evidence: Age is known beforehand, and the old die more often of this infection.

- source: cran/etm-abortion.csv
  credit: Meister and Schaefer 2008, Reproductive Toxicology
  medical: true
  target: cause
  exclude: [id]
  faults:
  - columns: [exit]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: It is the week in which the pregnancy ended. All but one live birth is after week 28, and
      all but two abortions are by then.
  innocent:
  - columns: [exit]
    values: [39, 40, 41]
    really: common value
    evidence: Most births come at term.
  - columns: [entry]
    really: honest predictor
    evidence: Only women who enter early can be seen to have an abortion, and the week of entry is known
      at the start.
  - columns: [cause]
    really: coded category
    evidence: The numbers are three ways for a pregnancy to end.

- source: cran/etm-fourD.csv
  credit: Wanner, Krane, Maerz, Olschewski, Mann, Ruf and Ritz 2005, New England Journal of Medicine
  medical: true
  target: status
  exclude: [id]
  faults:
  - columns: [time]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: Follow-up ends with the event or death, so it averages 2 years for these patients and 3.5
      for the censored.
  innocent:
  - columns: [treated]
    values: [0]
    really: true zero
    evidence: Only the placebo arm is included.
  - columns: [status]
    really: coded category
    evidence: The numbers stand for censoring and two competing events.

- source: cran/flexmix-bioChemists.csv
  credit: Long 1990, Social Forces
  medical: false
  target: art
  doubtful:
  - columns: [phd]
    values: [4.29]
    kind: spike
    cause: unknown
    basis: evident
    evidence: 114 students share a prestige of 4.29, over twice any other value. It is probably one large
      department.
  innocent:
  - columns: [art, ment, kid5]
    values: [0]
    really: true zero
    evidence: Many had no articles, a mentor with none, or no young children.
  - columns: [phd]
    values: [4.54, 3.59, 4.62, 2.96]
    really: common value
    evidence: Students of one department share its score.
  - columns: [ment]
    really: honest predictor
    evidence: Productive mentors have productive students, and the long tail is usual for article counts.

- source: cran/flexmix-dmft.csv
  credit: Boehning, Dietz, Schlattmann, Mendonca and Kirchner 1999, Journal of the Royal Statistical Society
    A
  medical: true
  target: End
  innocent:
  - columns: [Begin, End]
    values: [0]
    really: true zero
    evidence: Many children had sound teeth.
  - columns: [Begin]
    values: [8]
    really: end of scale
    evidence: Counts fall away gently up to 8, with no pile.
  - columns: [Begin]
    really: honest predictor
    evidence: It is the same count, taken before the programmes began.

- source: cran/gss-wesdr1.csv
  credit: Wisconsin Epidemiological Study of Diabetic Retinopathy; R package gss
  medical: true
  target: ret1
  doubtful:
  - columns: [ret2]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: The other eye was graded on the same scale and nearly repeats the outcome. Whether it may
      be used depends on the purpose.
  - columns: [ret1, ret2]
    values: [60]
    kind: spike
    cause: cap
    basis: evident
    evidence: The top grade is five times as common as the one below, so it probably gathers all the proliferative
      stages.
  innocent:
  - columns: [ret1, ret2]
    values: [10]
    really: end of scale
    evidence: Ten is the lowest grade, and the commonest.
  - columns: [upro]
    values: [0]
    really: true zero
    evidence: Most had no protein in the urine.
  - columns: [dur]
    really: honest predictor
    evidence: Retinopathy worsens with years of diabetes.
  - columns: [age]
    really: mixed groups
    evidence: Patients with early and late onset are pooled, so the grade peaks in young adults and then
      falls.

- source: cran/HSAUR3-CHFLS.csv
  credit: Chinese Health and Family Life Survey 1999-2000; Parish et al. 2003, Journal of the American
    Medical Association
  medical: false
  target: R_happy
  doubtful:
  - columns: [A_income]
    values: [10000]
    kind: spike
    cause: cap
    basis: evident
    evidence: Eleven incomes sit at the maximum of 10,000, against three at 8,000. Rounding could also
      explain it.
  - columns: [R_income, A_income]
    kind: spike
    cause: imputation
    basis: documented
    evidence: The code on the help page takes both from imputed columns, but the filled-in rows cannot
      be told apart.
  innocent:
  - columns: [R_income, A_income]
    values: [0]
    really: true zero
    evidence: Some earn nothing.
  - columns: [R_income, A_income]
    values: [100, 500, 1000, 2000]
    really: rounding
    evidence: Incomes keep one significant digit, so the steps widen at 100 and 1,000.
  - columns: [R_height, A_height]
    values: [150, 155, 160, 165, 170, 175, 180]
    really: rounding
    evidence: Reported heights heap at multiples of 5 cm.

- source: cran/HSAUR3-toenail.csv
  credit: De Backer, De Vroey, Lesaffre, Scheys and De Keyser 1998, Journal of the American Academy of
    Dermatology
  medical: true
  target: outcome
  positive: moderate or severe
  group: patientID
  innocent:
  - columns: [time]
    values: [0]
    really: true zero
    evidence: Every patient has a first visit at month 0.
  - columns: [time]
    values: [1, 2, 3, 6, 9, 12]
    really: common value
    evidence: Many came on the very day that was planned.
  - columns: [time, visit]
    really: honest predictor
    evidence: Nails heal as treatment goes on.

- source: cran/ipred-dystrophy.csv
  credit: Andrews and Herzberg 1985, Data
  medical: true
  target: Class
  positive: carrier
  exclude: [HospID]
  faults:
  - columns: [H]
    between: [9, 25.4]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Six hemopexin values lie from 9 to 25, against a median of 86. All six rows lack PK and
      the values are in its range, so the columns seem to have slipped.
  - columns: [AGE]
    at: 39.5
    kind: jump
    cause: selection
    basis: evident
    evidence: No control is older than 39, while carriers run to 61, so every older woman is a carrier
      through how the controls were chosen.
  doubtful:
  - columns: [PK]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: All eight blanks are carriers, but they are few.
  - columns: [LD]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: All seven blanks are controls, but they are few.
  - columns: [Y, M]
    kind: jump
    cause: selection
    basis: evident
    evidence: The seven samples of 1977 are all controls and the three of 1980 all carriers, so the date
      reflects recruitment.
  innocent:
  - columns: [CK, PK, LD]
    really: honest predictor
    evidence: Carriers have raised enzymes, some many times the usual level.

- source: cran/kmi-icu.pneu.csv
  credit: SIR-3 study; Beyersmann et al. 2006, Infection Control and Hospital Epidemiology
  medical: true
  target: event
  positive: '2'
  group: id
  faults:
  - columns: [adm.cens.exit]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: It is the day of death for those who died, but a much later administrative date for those
      discharged. Hardly any row above its median is a death.
  doubtful:
  - columns: [status]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: It is known only at the end of the interval, and none of the 129 censored rows is a death.
  - columns: [stop]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: The end of the stay is known only afterwards, but alone tells little of death.
  - columns: [event]
    values: [3]
    kind: spike
    cause: imputation
    basis: evident
    evidence: All 129 censored rows carry the code for discharge, including earlier rows of 21 patients
      who went on to die.
  - columns: [stop]
    values: [460]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One stay lasts 460 days, and the next longest 96.
  innocent:
  - columns: [start]
    values: [0]
    really: true zero
    evidence: The first interval of every patient begins on admission.

- source: cran/locfit-livmet.csv
  credit: Haupt and Mansmann 1995, Statlib Archive
  medical: true
  target: z
  doubtful:
  - columns: [t]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: Follow-up ends at death, so it is known only with the outcome, but the groups overlap widely
      (medians 13.9 and 22.4).
  - columns: [t]
    values: [0]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two deaths have a survival time of exactly zero.
  innocent:
  - columns: [dm]
    values: [10, 12]
    really: rounding
    evidence: Ten (24 rows) and twelve (14) are favoured over nine (3) and eleven (9), as with sizes judged
      by eye.
  - columns: [anz, tnm]
    really: coded category
    evidence: Small integer classes, with deaths rising steadily from one to the next.
  - columns: [lap, lrg, sm]
    really: honest predictor
    evidence: Two-level covariates, each moving the death rate by about 25 points.

- source: cran/Matching-GerberGreenImai.csv
  credit: Gerber and Green 2000, American Political Science Review; Imai 2005, American Political Science
    Review
  medical: false
  target: VOTED98
  doubtful:
  - columns: [DIS.PHN, DIS.MC]
    values: [99]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: '99 stands for no call: all of DIS.MC and 98% of DIS.PHN. The columns are constant or two-valued,
      so the code does little harm.'
  innocent:
  - columns: [VOTE96.1, VOTE96.0]
    really: honest predictor
    evidence: Turnout two years earlier; 64% of earlier voters voted against 16% of abstainers.
  - columns: [WARD, APPEAL, PHNSCRPT]
    really: coded category
    evidence: The numbers name wards, messages and scripts.
  - columns: [PHNSCRPT]
    values: [0]
    really: true zero
    evidence: No script was read to the 10,582 people who were not phoned.

- source: cran/mets-diabetes.csv
  credit: Huster, Brookmeyer and Self 1989, Biometrics
  medical: true
  target: status
  group: id
  faults:
  - columns: [time]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: 'The clock stops when the eye goes blind: the median is 14 for blinded eyes and 49 for the
      rest.'
  innocent:
  - columns: [treat]
    really: honest predictor
    evidence: Randomised laser treatment; 27% of treated eyes went blind against 51%.
  - columns: [trteye, adult]
    really: coded category
    evidence: One and two name the side and the age class.

- source: cran/mets-TRACE.csv
  credit: TRACE study group; Jensen et al. 1997, European Heart Journal
  medical: true
  target: status
  positive: "9"
  exclude: [id]
  faults:
  - columns: [time]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: Follow-up ends at death. Every survivor has 5.98 years or more, while three quarters of
      the dead have under 4.
  doubtful:
  - columns: [status]
    values: [8]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two rows carry a status of 8, which the help page does not list.
  - columns: [wmi]
    between: [2.7, 3.0]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two values lie well above the normal score of 2; a hyperkinetic heart could give them.
  innocent:
  - columns: [wmi]
    values: [2]
    really: end of scale
    evidence: Two is normal wall motion, so 150 patients sit there and only 12 are above.
  - columns: [wmi]
    values: [1.1]
    really: rounding
    evidence: Scores are given to one decimal, which leaves uneven heaps such as 211 at 1.1.
  - columns: [age, chf, wmi]
    really: honest predictor
    evidence: Age and pump function at entry are the usual prognostic factors after infarction.

- source: cran/mets-twinbmi.csv
  credit: R package mets
  medical: true
  target: bmi
  group: tvparnr
  exclude: [id]
  innocent:
  - columns: [bmi]
    values: [24.2215, 21.4844, 23.5294]
    really: rounding
    evidence: Self-reported whole centimetres and kilograms make some ratios recur, up to 39 times.
  - columns: [num]
    really: coded category
    evidence: It numbers the twins within a pair.
  - columns: [age, gender]
    really: honest predictor
    evidence: Men and older people have a modestly higher BMI.

- source: cran/mice-boys.csv
  credit: Fredriks et al. 2000, Pediatric Research
  medical: true
  target: hgt
  faults:
  - columns: [bmi]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: 'BMI is computed from the height: with wgt it gives the outcome back exactly, and it is
      blank wherever height is.'
  doubtful:
  - columns: [hc]
    values: [65]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One boy of 14 and 161 cm has a head of 65 cm, when the next largest is 60.5.
  - columns: [tv]
    values: [25]
    kind: spike
    cause: cap
    basis: evident
    evidence: The largest orchidometer bead is 25 ml and holds 29 boys, so larger volumes may be folded
      in.
  innocent:
  - columns: [gen, phb, tv]
    blank: true
    really: blank by design
    evidence: Puberty was staged only from about age 8, so boys with blanks are much younger and shorter.
  - columns: [tv]
    values: [12, 15, 20]
    really: rounding
    evidence: Volumes follow the bead sizes of the orchidometer.
  - columns: [age, wgt, hc]
    really: honest predictor
    evidence: All grow with height from birth to 21.

- source: cran/mice-fdgs.csv
  credit: Schonbeck et al. 2011, PLoS ONE; Schonbeck et al. 2013, Pediatric Research
  medical: true
  target: hgt
  exclude: [id]
  faults:
  - columns: [hgt.z]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: It is the outcome standardised for age and sex, so with those two it gives the height back;
      it is blank on the same 23 rows.
  innocent:
  - columns: [age, wgt]
    really: honest predictor
    evidence: Both rise with height through childhood, with correlations above 0.9.
  - columns: [age]
    between: [0.05, 0.3]
    really: common value
    evidence: Infants were measured at scheduled clinic visits, so the first months are crowded.
  - columns: [hgt, wgt]
    really: rounding
    evidence: Whole centimetres and kilograms are somewhat favoured.

- source: cran/mice-selfreport.csv
  credit: Krul, Daanen and Choi 2010, European Journal of Public Health; Van Keulen et al. 2011, TNO
  medical: true
  target: bm
  exclude: [id]
  faults:
  - columns: [wm, hm]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: The outcome, measured BMI, is calculated from these two measurements, and all three are
      blank on the same 803 rows.
  doubtful:
  - columns: [br]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two adults report weights that give a BMI of 10.8 and 13.3 (30 kg at 167 cm, 46 kg at 186
      cm). Neither row has an outcome.
    between: [10.7, 13.3]
  - columns: [wr]
    values: [30]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: A woman of 19 and 167 cm reports 30 kg; the row has no outcome.
  innocent:
  - columns: [br]
    really: honest predictor
    evidence: Self-reported BMI is the intended predictor of measured BMI, and correlates at 0.97.
  - columns: [bm, hm, wm]
    blank: true
    really: blank by design
    evidence: The mgg study took no measurements.
  - columns: [edu, etn, prg]
    blank: true
    really: blank by design
    evidence: These were recorded only in the mgg study.
  - columns: [wr]
    values: [65, 70, 75, 80]
    really: rounding
    evidence: People give their weight in fives.

- source: cran/mlbench-HouseVotes84.csv
  credit: Congressional Quarterly Almanac 1984; Schlimmer, UCI repository
  medical: false
  target: Class
  positive: republican
  doubtful:
  - columns: [V16]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: A quarter took no position on this vote, and 21% of them are Republicans against 44% of
      the rest.
  innocent:
  - columns: [V4, V3, V5]
    really: honest predictor
    evidence: These votes split along party lines; V4 alone gets about 96% right.
  - columns: [V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15]
    blank: true
    really: blank by design
    evidence: A blank is a member who took no known position.

- source: cran/mlbench-Ionosphere.csv
  credit: Sigillito, Wing, Hutton and Baker 1989, Johns Hopkins APL Technical Digest
  medical: false
  target: Class
  positive: good
  doubtful:
  - columns: [V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15, V16, V17, V18, V19, V20, V21,
      V22, V23, V24, V25, V26, V27, V28, V29, V30, V31, V32, V33, V34]
    values: [-1, 1]
    kind: spike
    cause: cap
    basis: evident
    evidence: Values stop at -1 and 1 and pile up there, mostly among bad returns. This may be clipping
      or only the way the signal was scaled.
  - columns: [V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15, V16, V17, V18, V19, V20, V21,
      V22, V23, V24, V25, V26, V29, V30, V31, V32, V33, V34]
    values: [0]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: Some 25 to 50 rows per column are exactly zero, nearly all bad returns; zero may mean no
      usable signal.
  innocent:
  - columns: [V1]
    really: honest predictor
    evidence: All 38 returns with a zero here are bad, but it is part of the radar signal.

- source: cran/mlbench-Satellite.csv
  credit: Srinivasan, University of Strathclyde; UCI repository
  medical: false
  target: classes
  innocent:
  - columns: [x.17, x.18, x.19, x.20]
    really: honest predictor
    evidence: These are the four bands of the very pixel whose ground cover was classed on a site visit.
  - columns: [x.1, x.2, x.3, x.4, x.5, x.6, x.7, x.8, x.9, x.10, x.11, x.12, x.13, x.14, x.15, x.16, x.17,
      x.18, x.19, x.20, x.21, x.22, x.23, x.24, x.25, x.26, x.27, x.28, x.29, x.30, x.31, x.32, x.33,
      x.34, x.35, x.36]
    really: rounding
    evidence: The sensor yields only certain integer levels, so each histogram is a comb with common values
      such as 63, 67, 79 and 104.

- source: cran/msm-cav.csv
  credit: Papworth Hospital; Sharples et al. 2003, Transplantation
  medical: true
  target: state
  group: PTNUM
  faults:
  - columns: [statemax]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: The running maximum includes the present examination. It equals the outcome in 96% of rows
      and is 4 exactly for deaths.
  doubtful:
  - columns: [dage]
    values: [0]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: Three adult recipients (9 rows) have a donor aged 0, which is not a credible match; the
      next youngest donor is 6.
  - columns: [firstobs]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: It marks the transplant row, where the state is 1 by definition in all 622 patients.
  innocent:
  - columns: [years]
    values: [0]
    really: true zero
    evidence: Each patient has one row at the transplant itself.
  - columns: [years]
    between: [1.9, 2.1]
    really: common value
    evidence: Angiograms were scheduled near anniversaries of the transplant.
  - columns: [cumrej]
    values: [0]
    really: true zero
    evidence: No rejection had yet occurred in 1,082 rows.

- source: cran/msm-psor.csv
  credit: Gladman and Farewell 1999, Journal of Rheumatology
  medical: true
  target: state
  group: ptnum
  doubtful:
  - columns: [ollwsdrt]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: The 86 visits with no sedimentation rate have slightly milder disease (mean state 1.6 against
      1.8).
  innocent:
  - columns: [state]
    values: [1, 4]
    really: end of scale
    evidence: State 1 is no damaged joint and holds half the visits; state 4 is the last grade.
  - columns: [months, hieffusn]
    really: honest predictor
    evidence: Damage builds up with time and with active inflammation.

- source: cran/pammtools-patient.csv
  credit: R package pammtools
  medical: true
  target: PatientDied
  exclude: [CombinedID]
  faults:
  - columns: [Survdays]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: It is 30.1 for all 1,580 survivors and under 30 for all 420 deaths.
  - columns: [Survdays]
    values: [30.1]
    kind: spike
    cause: imputation
    basis: documented
    evidence: Patients who left hospital were assumed to live to day 30, so 79% of rows hold 30.1, though
      only 529 were observed that long.
  - columns: [survhosp]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: 'The stay ends at death: none of the 529 who reach 30.1 died, and the median is 9 days for
      deaths against 21.'
  - columns: [survhosp]
    values: [30.1]
    kind: spike
    cause: cap
    basis: evident
    evidence: Longer stays are cut to 30.1, which holds 529 rows against at most 15 for any other value.
  doubtful:
  - columns: [ApacheIIScore]
    between: [0, 1]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Scores of 0 and 1, one row each, are very low for a critically ill patient.
  innocent:
  - columns: [CombinedicuID]
    really: coded category
    evidence: The numbers name 427 intensive care units.
  - columns: [ApacheIIScore, Age]
    really: honest predictor
    evidence: Severity and age at admission predict death moderately.
  - columns: [BMI]
    values: [26.1224, 24.2215, 22.4913]
    really: rounding
    evidence: Estimated round heights and weights make a few ratios recur.

- source: cran/pammtools-tumor.csv
  credit: R package pammtools
  medical: true
  target: status
  doubtful:
  - columns: [days]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: Follow-up ends at death, so it comes with the outcome, but the groups overlap widely (medians
      533 and 1,148 days).
  - columns: [charlson_score]
    values: [7, 8]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Nineteen rows exceed the range of 1 to 6 on the help page, though such scores are possible
      and their risk fits the trend.
  innocent:
  - columns: [charlson_score]
    values: [2]
    really: end of scale
    evidence: A tumour alone scores 2, so that is the floor and holds 56% of patients.
  - columns: [complications]
    really: honest predictor
    evidence: Complications of the operation precede follow-up; 58% died against 44%.

- source: cran/pec-cost.csv
  credit: Copenhagen Stroke Study; Joergensen et al. 1996, Stroke
  medical: true
  target: status
  faults:
  - columns: [time]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: 'Follow-up separates the outcome perfectly: every death is at or before day 3,647 and every
      survivor at or after 3,668.'
  doubtful:
  - columns: [cholest]
    between: [1.5, 1.7]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Three values of 1.5 to 1.7 stand apart from the rest, which begin at 2.5; rare but possible.
  innocent:
  - columns: [strokeScore]
    values: [58]
    really: end of scale
    evidence: The best possible score is 58, held by 54 patients.
  - columns: [age]
    really: honest predictor
    evidence: Older patients were far likelier to die over ten years.

- source: cran/relsurv-colrec.csv
  credit: Slovene Cancer Registry; R package relsurv
  medical: true
  target: stat
  faults:
  - columns: [stage]
    values: [99]
    kind: spike
    cause: missing-value code
    basis: documented
    evidence: Unknown stage is written as 99 among stages 1 to 3, in 393 rows; 96% of them died.
  - columns: [time]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: 'Follow-up ends at death: 99.9% of those with under 5,000 days died, and the median survivor
      has 6,574.'
  innocent:
  - columns: [age]
    really: honest predictor
    evidence: Age is in days, hence the large numbers, and older patients died more often.
  - columns: [stage]
    values: [3]
    really: honest predictor
    evidence: Almost all (99%) with the most advanced stage died.

- source: cran/survey-apipop.csv
  credit: California Academic Performance Index; R package survey
  medical: false
  target: api00
  exclude: [cds, snum, name, sname]
  faults:
  - columns: [growth]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: It is the outcome less the previous year's index, exactly, so with api99 it gives the outcome
      back.
  - columns: [not.hsg, hsg, some.col, col.grad, grad.sch]
    values: [0]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: In 178 schools all five shares of parental education are 0, with no responses and a blank
      average. There zero means unknown, mixed in with true zeros.
  doubtful:
  - columns: [sch.wide, comp.imp, both, awards]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: Whether targets were met is decided from this year's index, but each shifts the mean by
      only 70 to 100 points.
  - columns: [mobility]
    between: [96, 100]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Forty-four schools cluster at 96 to 100, far from a median of 15; the share who stayed may
      have been entered.
  - columns: [yr.rnd]
    blank: true
    kind: missingness
    cause: unit or entry error
    basis: evident
    evidence: The only value is No; 86% are blank, and those score about 105 points higher, so the coding
      seems to have lost a level.
  - columns: [acs.46]
    values: [3]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: One class size of 3, when the next is 12.
  - columns: [pct.resp]
    values: [0]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: Of 260 schools with no responses, 82 still have parental education figures.
  innocent:
  - columns: [api99]
    really: honest predictor
    evidence: The previous year's index correlates at 0.98.
  - columns: [target]
    blank: true
    really: blank by design
    evidence: No growth target was set for the 740 schools already at 800 or more.
  - columns: [target, meals, avg.ed]
    really: honest predictor
    evidence: The growth target follows from the previous year's index; poverty and parental education
      are known beforehand.
  - columns: [acs.k3, acs.46, acs.core]
    blank: true
    really: blank by design
    evidence: Class sizes exist only for the grades a school teaches.
  - columns: [meals, full, pcttest, pct.resp]
    values: [100]
    really: end of scale
    evidence: Percentages stop at 100.
  - columns: [emer, ell]
    values: [0]
    really: true zero
    evidence: Many schools have no such teachers or pupils.
  - columns: [dnum, cnum]
    really: coded category
    evidence: The numbers name districts and counties.

- source: cran/VIM-colic.csv
  credit: McLeish and Cecile, University of Guelph; UCI repository
  medical: true
  target: surgical_lesion
  positive: 'yes'
  group: hospitalID
  faults:
  - columns: [lesion_type1]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: It codes the lesion that was finally found. Only 1 of the 56 horses with no code had a surgical
      lesion, against 78% of the rest.
  - columns: [surgery]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: 'Whether the horse was operated on follows the assessment being modelled: 87% of those operated
      on had a surgical lesion against 28%.'
  - columns: [protein]
    between: [46, 89]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Seventy-nine values lie between 46 and 89 and all others at 13 or below, so g/L is mixed
      with g/dL.
  - columns: [age]
    blank: true
    kind: missingness
    cause: unit or entry error
    basis: evident
    evidence: The help page describes adults and young horses, but the only value is adult; the 24 blanks
      are the lost young class.
  doubtful:
  - columns: [outcome]
    kind: leakage
    cause: leakage
    basis: documented
    evidence: The horse's eventual fate comes later; 90% of those that died had a surgical lesion against
      52% of survivors.
  - columns: [lesion_type2, lesion_type3]
    kind: leakage
    cause: leakage
    basis: evident
    evidence: Further lesion codes come from the final diagnosis, but only seven horses have one.
  - columns: [capillayr_refill_time]
    values: [3]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: Two rows hold 3, where only 1 and 2 are defined.
  - columns: [abdomcentesis_protein]
    values: [1, 2]
    kind: spike
    cause: missing-value code
    basis: evident
    evidence: All 35 horses that have a reading and whose blood protein is in g/L hold exactly 1 or 2,
      which looks like a class code and not a concentration.
  - columns: [mucous_membranes_group]
    values: [serios]
    kind: outlier
    cause: unit or entry error
    basis: evident
    evidence: A misspelt level holds 20 rows beside the 41 spelt serious.
  - columns: [temp_rectal, respiratory_rate]
    blank: true
    kind: missingness
    cause: selection
    basis: evident
    evidence: Horses with no reading more often had a surgical lesion (76 to 78% against about 60%).
  innocent:
  - columns: [pain, abdomen, abdominal_distension, peristalsis, pulse]
    really: honest predictor
    evidence: Signs at examination that vets use to judge the need for surgery.
  - columns: [pulse, respiratory_rate]
    really: rounding
    evidence: Rates were counted over part of a minute and multiplied, so multiples of four are common.
  - columns: [nasogastric_reflux_PH]
    blank: true
    really: blank by design
    evidence: The pH can be taken only when reflux is obtained.

- source: cran/Zelig-immigration.csv
  credit: National Election Survey; Scheve and Slaughter 2001, Review of Economics and Statistics
  medical: false
  target: ipip
  innocent:
  - columns: [wage1992]
    values: [0.78552, 0.26799]
    really: common value
    evidence: Only 70 distinct wages occur, apparently averages for groups of jobs, so the largest group
      makes a pile of 208.
  - columns: [ipip]
    values: [3]
    really: common value
    evidence: The middle answer is the most popular.
  - columns: [ideol]
    values: [4]
    really: common value
    evidence: The middle of the seven-point scale is the most popular.
  - columns: [ipip]
    values: [5]
    really: end of scale
    evidence: The answers run from 1 to 5.
