# The reported part of the field benchmark. Do not read it or tune on it while working on the checks.
# Model-labelled: a language model read each table's documentation and values, and saw no audit.
# No clinician has checked the labels. tables.py describes the fields and the split.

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
