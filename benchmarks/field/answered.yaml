# The tables that answers/ has an LLM's answers for. The checks have since been tuned on them.
# Model-labelled: a language model read each table's documentation and values, and saw no audit.
# No clinician has checked the labels. tables.py describes the fields and the split.

- source: Ecdat::Diamond
  credit: Chu 2001, Journal of Statistics Education 9(2)
  medical: false
  target: price
  innocent:
    - columns: [carat]
      really: honest predictor
      evidence: Weight is known before sale and truly sets most of the price.
    - columns: [carat]
      values: [0.3, 0.5, 0.7, 1, 1.01]
      really: common value
      evidence: Stones are cut to just reach the weights that sell best.
    - columns: [certification]
      really: mixed groups
      evidence: One body grades mostly small stones, and another mostly large ones.

- source: wooldridge::fertil1
  credit: US General Social Survey 1972 to 1984; Sander 1992
  medical: false
  target: kids
  doubtful:
    - columns: [meduc, feduc]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        About thirty parents have no schooling and only one has a single year, so some zeros may
        be unknowns.
  innocent:
    - columns: [educ, meduc, feduc]
      values: [8, 12, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [y74educ, y76educ, y78educ, y80educ, y82educ, y84educ]
      values: [0]
      really: true zero
      evidence: Each is schooling times a year indicator, so it is zero in the other years.
    - columns: [kids]
      values: [0]
      really: true zero
      evidence: About a tenth of the women had no child.
    - columns: [age]
      values: [35, 54]
      really: end of sample
      evidence: Only women aged 35 to 54 were kept.

- source: DAAG::cps2
  credit: US Current Population Survey; LaLonde 1986, Dehejia and Wahba 1999
  medical: false
  target: re78
  faults:
    - columns: [re74]
      values: [25862.32]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        The greatest earnings are shared by 194 men, and no value near them by more than three.
    - columns: [re75]
      values: [25243.55]
      kind: spike
      cause: cap
      basis: evident
      evidence: The greatest earnings are shared by 143 men.
    - columns: [re78]
      values: [25564.67]
      kind: spike
      cause: cap
      basis: evident
      evidence: The outcome stops at one odd sum, which 261 men share.
  doubtful:
    - columns: [educ]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is a little more common than 17.
  innocent:
    - columns: [re74, re75, re78]
      values: [0]
      really: true zero
      evidence: Many of these men, often teenagers, earned nothing in the year.
    - columns: [educ]
      values: [12]
      really: common value
      evidence: High school ends at 12 years.
    - columns: [age]
      values: [16, 55]
      really: end of sample
      evidence: The sample was limited to these ages.
    - columns: [re74, re75]
      really: honest predictor
      evidence: Earlier earnings truly foretell later ones.

- source: modeldata::hotel_rates
  credit: Antonio, de Almeida and Nunes 2019, Data in Brief 22
  medical: false
  target: avg_price_per_room
  doubtful:
    - columns: [assigned_room_type, booking_changes]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Both are settled after the booking is priced, but add little to the type of room reserved.
    - columns: [lead_time]
      values: [542]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Twenty-two rows lie three months beyond all others, probably one group booking.
    - columns: [required_car_parking_spaces]
      values: [8]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two bookings ask for eight spaces, and no other for more than three.
    - columns: [adults]
      values: [0]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One booking has no adult.
    - columns: [country]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: The 164 bookings without a country are about a third cheaper.
  innocent:
    - columns: [historical_adr]
      really: honest predictor
      evidence: It comes from earlier rates for the time of year, and prices are strongly seasonal.
    - columns: [lead_time, days_in_waiting_list, children, babies, previous_cancellations, previous_bookings_not_canceled,
        booking_changes, total_of_special_requests, stays_in_weekend_nights]
      values: [0]
      really: true zero
      evidence: Many guests book on the day, and many have none of the other things.
    - columns: [stays_in_week_nights]
      values: [5, 10]
      really: common value
      evidence: Stays of one or two whole weeks hold this many week nights.
    - columns: [avg_price_per_room]
      values: [35, 48, 55, 60]
      really: common value
      evidence: These are list prices of the low season.
    - columns: [agent, company]
      values: [not_applicable]
      really: blank by design
      evidence: The booking came through no agent or company.

- source: wooldridge::k401ksubs
  credit: US Survey of Income and Program Participation 1991; Abadie 2003
  medical: false
  target: nettfa
  doubtful:
    - columns: [p401k, pira]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Money in these accounts is part of the outcome, though holding one is also a fair predictor.
    - columns: [nettfa]
      between: [1000, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        A handful hold over a million dollars against a median of two thousand, which may be true.
  innocent:
    - columns: [nettfa]
      values: [0]
      really: true zero
      evidence: Many households have neither financial assets nor debts.
    - columns: [nettfa]
      between: [-.inf, -0.001]
      really: common value
      evidence: Assets are net of debt, so they are often below zero.
    - columns: [inc]
      values: [10.2, 12.24, 15.3, 20.4, 25.5, 30]
      really: rounding
      evidence: These are round sums of pay, some scaled by two percent.
    - columns: [age]
      values: [25, 64]
      really: end of sample
      evidence: Only ages 25 to 64 were kept.
    - columns: [inc]
      really: honest predictor
      evidence: Higher incomes truly bring more savings.

- source: ISLR::Hitters
  credit: StatLib, ASA Graphics Section 1988; James, Witten, Hastie and Tibshirani 2013
  medical: false
  target: Salary
  faults:
    - columns: [AtBat]
      between: [16, 33]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        Several players have about twenty turns at bat but hundreds of put-outs, and one is paid
        over two million, so the batting figures cannot be theirs.
  doubtful:
    - columns: [Salary]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: The outcome is blank for 59 of 322 players, perhaps those who left the game.
    - columns: [NewLeague]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It dates from the start of 1987, like the salary, but tells nothing of it.
  innocent:
    - columns: [PutOuts, Assists, Errors]
      values: [0]
      really: true zero
      evidence: >-
        All fifteen with no put-out are in the American League, where designated hitters do not
        field.
    - columns: [CAtBat, CHits, CRuns, CRBI, Years]
      really: honest predictor
      evidence: A long and good career truly raises pay.
    - columns: [Salary]
      values: [100, 250, 750]
      really: rounding
      evidence: Contracts are for round sums.

- source: texmex::liver
  credit: AstraZeneca, data on file; Southworth and Heffernan
  medical: true
  target: ALT.M
  faults:
    - columns: [AST.M]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It is a sister enzyme measured at the same visit after treatment, and follows the outcome
        more closely than any baseline value.
    - columns: [ALP.M]
      values: [1]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two patients fall from about 50 or 60 to 1, when the next lowest value is 14.
  doubtful:
    - columns: [ALP.M, TBL.M]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        They are measured with the outcome, but tell little of it except in a few injured livers.
    - columns: [ALT.B]
      values: [198]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        One baseline is nearly four times the next, though the other enzyme is high there too.
    - columns: [AST.B]
      values: [104]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One baseline is twice the next, in the same patient.
  innocent:
    - columns: [ALT.B]
      really: honest predictor
      evidence: The level before treatment truly foretells the level after it.
    - columns: [ALT.M]
      between: [190, .inf]
      really: mixed groups
      evidence: Three patients on the top dose have several raised enzymes, as liver injury gives.

- source: boot::channing
  credit: Hyde 1980, Biostatistics Casebook
  medical: true
  target: cens
  faults:
    - columns: [time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The stay ends at death, and none of the 125 who stayed the full 137 months died.
  doubtful:
    - columns: [exit]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It is the age at death for those who died. Alone it tells little, but with the entry age
        it gives the stay.
    - columns: [time]
      values: [137]
      kind: spike
      cause: cap
      basis: documented
      evidence: >-
        The study closed 137 months after the house opened, so the stays of the first residents
        are cut there.
    - columns: [exit]
      values: [912]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One woman leaves 47 months before she enters, which contradicts her stated stay.
  innocent:
    - columns: [entry]
      really: honest predictor
      evidence: Those who come in older truly die sooner.

- source: Ecdat::UnempDur
  credit: US Displaced Workers Survey; McCall 1996, Econometrica 64
  medical: false
  target: spell
  faults:
    - columns: [censor1, censor2, censor3, censor4]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        They say how the spell ended, and the spells of the still jobless are about 70 percent
        longer.
  doubtful:
    - columns: [reprate]
      between: [0.9, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Four rates are near or over the whole wage, in people with tiny stated wages.
    - columns: [disrate]
      between: [0.5, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Five rates are at least twice any other.
    - columns: [ui]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        People who find work at once never file a claim, so filing partly follows from the length
        of the spell.
  innocent:
    - columns: [reprate]
      values: [0.5, 0.52, 0.6]
      really: common value
      evidence: State rules fix benefit at these shares of the wage.
    - columns: [tenure]
      values: [0]
      really: true zero
      evidence: Many had held the job for under a year.
    - columns: [spell]
      values: [3, 5, 7, 9, 11, 13]
      really: rounding
      evidence: Spells recalled in whole months fall on these two-week steps.
    - columns: [logwage]
      values: [5.46806, 6.16121, 5.29832]
      really: rounding
      evidence: These are round weekly wages, some deflated.

- source: mlmRev::bdf
  credit: Snijders and Bosker 1999, Multilevel Analysis
  medical: false
  target: langPOST
  group: schoolNR
  exclude: [pupilNR, classNR]
  doubtful:
    - columns: [aritPOST]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        It is the arithmetic test of the same later round, but follows the outcome no more closely
        than the earlier language test.
    - columns: [ses]
      values: [10, 50]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Both ends are several times as full as their neighbours, though other round scores are
        common too.
  innocent:
    - columns: [langPRET, IQ.verb, IQ.ver.cen, aritPRET]
      really: honest predictor
      evidence: Earlier tests truly foretell the later score.
    - columns: [percmino]
      values: [0]
      really: true zero
      evidence: Most schools have no minority pupil.
    - columns: [ses]
      values: [20, 30, 40]
      really: rounding
      evidence: The score is an average of a few coarse ratings.
    - columns: [denomina]
      really: coded category
      evidence: The numbers stand for four kinds of school.
    - columns: [aritPOST]
      values: [30]
      really: end of scale
      evidence: It is full marks.

- source: modeldata::car_prices
  credit: Kelley Blue Book; Kuiper 2008, Journal of Statistics Education 16
  medical: false
  target: Price
  innocent:
    - columns: [Cylinder, Cadillac, convertible]
      really: honest predictor
      evidence: Big engines, a luxury make and an open top truly cost more.
    - columns: [Price]
      between: [55000, .inf]
      really: mixed groups
      evidence: >-
        The dearest prices run on evenly, as one luxury model at several mileages would give.

- source: mlmRev::Chem97
  credit: A-level chemistry results 1997; Yang, Fielding and Goldstein 2002
  medical: false
  target: score
  group: school
  exclude: [student]
  doubtful:
    - columns: [gcsescore]
      between: [0, 1.5]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        Four A-level candidates average almost nothing at GCSE, yet do no worse than those with
        three points.
    - columns: [gcsecnt]
      between: [-6.3, -4.78]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: These are the same four pupils on the centred scale.
  innocent:
    - columns: [gcsescore, gcsecnt]
      really: honest predictor
      evidence: Earlier exam results truly foretell the grade.
    - columns: [gcsescore]
      values: [6, 6.5, 7]
      really: rounding
      evidence: An average of a few whole grades often lands on these.
    - columns: [gcsescore]
      values: [8]
      really: end of scale
      evidence: It is the top grade in every subject.
    - columns: [score]
      values: [0, 10]
      really: end of scale
      evidence: They are a fail and the top grade.
    - columns: [lea]
      really: coded category
      evidence: The numbers name education authorities.
    - columns: [age]
      values: [0]
      really: true zero
      evidence: Age is in months from a centre.

- source: openintro::births14
  credit: US National Center for Health Statistics, Natality Detail File 2014
  medical: true
  target: weight
  faults:
    - columns: [lowbirthweight]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the outcome cut at five and a half pounds.
  doubtful:
    - columns: [gained]
      values: [98]
      kind: spike
      cause: cap
      basis: evident
      evidence: Four mothers share the greatest gain, where others near it stand alone.
    - columns: [gained]
      values: [0]
      kind: spike
      cause: cap
      basis: evident
      evidence: Zero is over four times as common as one pound, as if losses were raised to it.
    - columns: [fage]
      values: [85]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One father is twenty years older than the next, with a mother of 29.
    - columns: [fage]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: >-
        The age of the father is blank mostly for unmarried mothers, whose babies are lighter.
    - columns: [weeks]
      between: [44, 46]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Such long pregnancies with ordinary weights suggest wrong dates.
  innocent:
    - columns: [weeks, premie]
      really: honest predictor
      evidence: A shorter pregnancy truly gives a lighter baby.
    - columns: [visits]
      values: [0]
      really: true zero
      evidence: Some mothers had no prenatal care.
    - columns: [visits]
      values: [10, 12, 15, 20]
      really: rounding
      evidence: Counts of visits are rounded.
    - columns: [gained]
      values: [20, 25, 30, 35]
      really: rounding
      evidence: Gains are given to five pounds.

- source: Ecdat::Clothing
  credit: Survey of Dutch men's fashion stores 1990; Verbeek 2004
  medical: false
  target: sales
  faults:
    - columns: [tsales]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The outcome is exactly these sales over the floor space.
    - columns: [tsales]
      values: [77369, 156168, 301133, 495340, 694227, 976817, 1378586, 1926395]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Eight odd sums hold over two fifths of the stores, as means of size classes would.
    - columns: [inv1]
      values: [17166.67, 22207.04, 62269.23, 292857.2]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Four unrounded sums hold four fifths of the stores, while the rest are round.
    - columns: [inv2]
      values: [16624.89, 22859.85, 27177.04, 71570.55]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Four unrounded sums hold over half of the stores.
    - columns: [nfull]
      values: [1.9231, 1.9556, 2.2656, 4.359]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Nearly half the counts of staff are one of four fractions.
    - columns: [npart]
      values: [1.2833, 1.5946, 2.0741, 2.2222]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Over half the counts of staff are one of four fractions.
    - columns: [naux]
      values: [1.3333, 1.3673, 1.4091, 1.5357]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Most counts of helpers are one of four fractions.
    - columns: [nown]
      values: [1.2228, 1.2857, 1.3238, 1.4091]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Twenty-one stores have a fractional number of owners.
    - columns: [start]
      kind: dependence
      cause: unit or entry error
      basis: evident
      evidence: >-
        The year of opening equals the profit margin in 346 of 400 stores, so it was overwritten.
  doubtful:
    - columns: [inv1]
      values: [1500000]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        One investment is nearly four times the next and exceeds the yearly sales of the store.
    - columns: [nown]
      values: [10]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One store has ten owners, and no other more than four.
    - columns: [ssize]
      values: [1214]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One floor is far larger than the rest, though the store has many staff.
  innocent:
    - columns: [ssize]
      values: [60, 80, 100, 140, 200]
      really: rounding
      evidence: Floor space is given in round figures.
    - columns: [inv2]
      values: [5000, 10000, 15000]
      really: rounding
      evidence: Stated investments are round sums.

- source: mi::nlsyV
  credit: US National Longitudinal Survey of Youth; extract by Gelman and Hill
  medical: false
  target: ppvtr.36
  faults:
    - columns: [income]
      values: [1057448]
      kind: outlier
      cause: cap
      basis: evident
      evidence: >-
        Three families share one odd income ten times the next, as when top incomes are replaced
        by their mean.
    - columns: [income]
      values: [100001]
      kind: spike
      cause: cap
      basis: evident
      evidence: Three families are at one dollar over 100,000, which marks a ceiling.
  doubtful:
    - columns: [income]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: Three families have no income at all.
    - columns: [ppvtr.36]
      blank: true
      kind: missingness
      cause: unknown
      basis: documented
      evidence: The extract is meant to show missing data, and 75 children have no score.
  innocent:
    - columns: [momrace, momed]
      really: coded category
      evidence: The numbers stand for groups.
    - columns: [income]
      values: [12000, 15000, 25000, 30000]
      really: rounding
      evidence: Incomes are stated in round sums.

- source: openintro::smoking
  credit: UK National STEM Centre, stats4schools
  medical: true
  target: smoke
  positive: 'Yes'
  faults:
    - columns: [amt_weekends, amt_weekdays, type]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        They describe what a smoker smokes, and are blank for every non-smoker and no one else.
  doubtful:
    - columns: [gross_income, nationality, ethnicity]
      values: [Refused, Unknown]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: These levels stand for no answer, but say so plainly and tell little of smoking.
  innocent:
    - columns: [amt_weekends, amt_weekdays]
      values: [10, 15, 20]
      really: rounding
      evidence: Cigarettes are counted in packs and parts of packs.
    - columns: [age]
      really: honest predictor
      evidence: Older people truly smoke less often.

- source: wooldridge::smoke
  credit: Mullahy 1997, Review of Economics and Statistics 79
  medical: true
  target: cigs
  faults:
    - columns: [income]
      values: [30000]
      kind: spike
      cause: cap
      basis: evident
      evidence: A third of the people are in the open top band, which is given one value.
    - columns: [lincome]
      values: [10.30895]
      kind: spike
      cause: cap
      basis: evident
      evidence: It is the log of the same top band.
  doubtful:
    - columns: [educ]
      values: [6, 18]
      kind: spike
      cause: cap
      basis: evident
      evidence: The end bands of schooling are open, and each is given one value.
  innocent:
    - columns: [cigs]
      values: [0]
      really: true zero
      evidence: Most people do not smoke.
    - columns: [cigs]
      values: [10, 20, 30, 40]
      really: rounding
      evidence: Smokers count in packs and half packs.
    - columns: [income]
      values: [8500, 12500, 20000]
      really: common value
      evidence: Income is the midpoint of a band.
    - columns: [educ]
      values: [12, 13.5, 16]
      really: common value
      evidence: Schooling is given by band, and 13.5 is the middle of one.

- source: AER::HealthInsurance
  credit: US Medical Expenditure Panel Survey 1996; Perry and Rosen 2004
  medical: true
  target: insurance
  positive: 'yes'
  innocent:
    - columns: [age]
      values: [18, 62]
      really: end of sample
      evidence: Only these working ages were kept.
    - columns: [education, married, selfemp]
      really: honest predictor
      evidence: Schooling, marriage and having an employer truly bring cover.
    - columns: [family]
      between: [9, 14]
      really: end of sample
      evidence: Very large families are rare but real, and their members share cover.

- source: wooldridge::bwght
  credit: US National Health Interview Survey 1988; Mullahy 1997
  medical: true
  target: bwght
  faults:
    - columns: [lbwght]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the log of the outcome.
    - columns: [bwghtlbs]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the outcome in pounds.
    - columns: [faminc]
      values: [65]
      kind: spike
      cause: cap
      basis: evident
      evidence: The open top band holds 192 families, nearly three times the band before.
    - columns: [lfaminc]
      values: [4.174387]
      kind: spike
      cause: cap
      basis: evident
      evidence: It is the log of the same top band.
    - columns: [fatheduc]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is three times as common as 17.
  doubtful:
    - columns: [motheduc]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is somewhat more common than 17.
    - columns: [bwght]
      values: [271]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One baby weighs seventeen pounds, and the next twelve.
    - columns: [fatheduc]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Babies with nothing recorded of the father are about five ounces lighter.
  innocent:
    - columns: [cigs, packs]
      values: [0]
      really: true zero
      evidence: Most mothers did not smoke.
    - columns: [cigs]
      values: [10, 20]
      really: rounding
      evidence: These are half a pack and a pack.
    - columns: [fatheduc, motheduc]
      values: [12, 14, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [faminc]
      values: [22.5, 27.5, 32.5]
      really: common value
      evidence: The bands are five times as wide above 20,000 dollars.
    - columns: [cigtax, cigprice]
      really: mixed groups
      evidence: Everyone in a state shares one value.

- source: carData::MplsStops
  credit: Minneapolis Police Department, stop data 2017
  medical: false
  target: personSearch
  positive: 'YES'
  exclude: [idNum]
  faults:
    - columns: [race]
      values: [Unknown]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Race is set after the stop, and stays unknown mostly when nobody was dealt with: one in
        a hundred of these is a search, against one in eight overall.
    - columns: [gender]
      values: [Unknown]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Gender is almost never left unknown once the person has been searched.
  doubtful:
    - columns: [vehicleSearch]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        It is decided in the same stop, and four in five searches of a car come with a search
        of the person.
    - columns: [citationIssued]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: It is how the stop ended, but tells little of a search.
    - columns: [citationIssued]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: >-
        It was not recorded at all before July, and the blanks have the usual rate of searches.
    - columns: [preRace]
      values: [Unknown]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: The commonest level means that the officer could not tell, and says so plainly.
  innocent:
    - columns: [personSearch, vehicleSearch, preRace, race]
      blank: true
      really: blank by design
      evidence: These were recorded only on the computer in a police car.
    - columns: [policePrecinct]
      really: coded category
      evidence: The numbers name precincts.
    - columns: [lat, long]
      really: rounding
      evidence: Places are rounded, and many stops fall on a few main streets.

- source: Ecdat::VietNamH
  credit: World Bank, Vietnam Living Standards Survey 1997; Cameron and Trivedi 2005
  medical: true
  target: lnmed
  group: commune
  faults:
    - columns: [lnexp12m]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the same health spending as the outcome, and is blank where nothing was
        spent.
    - columns: [lnmed]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        Zero stands in for a log that does not exist in 993 households, where the twin column
        is blank and the usual value is about six.
  doubtful:
    - columns: [lntotal]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: Total spending includes medical spending, but follows it only weakly.
    - columns: [educyr]
      values: [5.75, 12.66667]
      kind: spike
      cause: imputation
      basis: evident
      evidence: Two households have fractional years of schooling.
  innocent:
    - columns: [educyr]
      values: [0]
      really: true zero
      evidence: Many heads of household never went to school.
    - columns: [educyr]
      values: [5, 9, 12]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [lnmed]
      values: [4.867535, 5.560682, 5.966147]
      really: rounding
      evidence: These are logs of round sums scaled to a year.

- source: survival::myeloma
  credit: Mayo Clinic; Kyle 1997
  medical: true
  target: death
  exclude: [id]
  doubtful:
    - columns: [futime]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Follow-up ends at death. Alone it tells little, but with the year of entry it shows who
        was followed to the end.
    - columns: [year]
      kind: shift
      cause: selection
      basis: evident
      evidence: >-
        The share dead falls from nearly all to a tenth, because late entrants were followed only
        briefly.
    - columns: [entry]
      between: [1, .inf]
      kind: jump
      cause: selection
      basis: documented
      evidence: >-
        Referred patients are recorded as dead far less often than those diagnosed at the clinic,
        perhaps from shorter follow-up.
  innocent:
    - columns: [entry]
      values: [0]
      really: true zero
      evidence: These patients were diagnosed at the clinic itself.
    - columns: [futime]
      values: [30, 31, 61, 92, 122]
      really: rounding
      evidence: Some dates are known only to the month.

- source: Stat2Data::Whickham2
  credit: Appleton, French and Vanderpump 1996, The American Statistician 50
  medical: true
  target: Outcome
  positive: Dead
  faults:
    - columns: [Alive]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the outcome as a number.
    - columns: [Smoker]
      kind: paradox
      cause: confounding
      basis: documented
      evidence: >-
        Smokers die less often overall only because they are younger, which is the point of the
        source paper.
  innocent:
    - columns: [Age, AgeGroup]
      really: honest predictor
      evidence: Age at baseline truly foretells death within twenty years.
    - columns: [Age]
      values: [18]
      really: end of sample
      evidence: Only adults were surveyed.

- source: AER::GSS7402
  credit: US General Social Survey 1974 to 2002; Winkelmann and Boes 2009
  medical: false
  target: kids
  faults:
    - columns: [kids]
      values: [8]
      kind: spike
      cause: cap
      basis: documented
      evidence: Eight stands for eight or more, and is more common than seven.
    - columns: [age]
      values: [89]
      kind: spike
      cause: cap
      basis: evident
      evidence: Age stops at 89, which is three times as common as 88.
    - columns: [agefirstbirth]
      blank: true
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Only a mother has an age at first birth, so from 1994 on a blank mostly means no children.
  doubtful:
    - columns: [education]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 20, which is more common than 19.
    - columns: [siblings]
      values: [21]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: >-
        Sixteen women have 21 siblings and only two have 20, and fourteen of them are from one
        year.
    - columns: [agefirstbirth]
      between: [-.inf, 11]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Two first births are at nine and eleven years.
  innocent:
    - columns: [kids, siblings]
      values: [0]
      really: true zero
      evidence: Many have no child, and some were only children.
    - columns: [education]
      values: [8, 12, 14, 16]
      really: common value
      evidence: Stages of schooling end at these years.
    - columns: [age]
      really: honest predictor
      evidence: Older women have had longer to bear children.

- source: mosaicData::HELPmiss
  credit: HELP trial; Samet and others 2003, Addiction 98
  medical: true
  target: link
  positive: 'yes'
  exclude: [id]
  faults:
    - columns: [dayslink]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the time to the outcome, and runs to about a year for those never linked.
  doubtful:
    - columns: [dayslink]
      values: [365]
      kind: spike
      cause: cap
      basis: evident
      evidence: Follow-up was cut at one year for 166 people, none of them linked.
    - columns: [anysub, daysanysub]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        They come from follow-up after detox, and those who were seen again were more often linked.
    - columns: [d1, hospitalizations]
      values: [100]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One person has a hundred stays in hospital, and the next forty.
    - columns: [substance]
      values: [missing]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: One row has a word in place of a blank.
    - columns: [e2b]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: The count is never zero and over half blank, so a blank probably means none.
  innocent:
    - columns: [treat]
      really: honest predictor
      evidence: The randomised clinic was meant to bring linkage, and did.
    - columns: [i1, i2, avg_drinks, max_drinks, drugrisk, d1, hospitalizations]
      values: [0]
      really: true zero
      evidence: Many do not drink or inject, or were never in hospital.
    - columns: [i1, i2, avg_drinks, max_drinks]
      values: [13, 26]
      really: common value
      evidence: Bottles of spirits convert to these numbers of drinks.

- source: Stat2Data::YouthRisk2009
  credit: US CDC, Youth Risk Behavior Survey 2009
  medical: true
  target: Sleep7
  faults:
    - columns: [Sleep]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The outcome is these hours cut at seven.
  innocent:
    - columns: [Age]
      values: [14, 18]
      really: end of sample
      evidence: These are the ages of high school.
    - columns: [SmokeDaily]
      really: honest predictor
      evidence: Daily smokers truly sleep less.

- source: KMsurv::kidtran
  credit: Ohio State University transplant centre; Klein and Moeschberger 1997
  medical: true
  target: delta
  exclude: [obs]
  faults:
    - columns: [time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Follow-up ends at death: two in five of the shortest times are deaths, and one in fifty
        of the longest.
  innocent:
    - columns: [age]
      really: honest predictor
      evidence: Older patients truly die more often.
    - columns: [age]
      between: [1, 6]
      really: end of sample
      evidence: Small children also receive kidneys.
    - columns: [gender, race]
      really: coded category
      evidence: The numbers stand for groups.

- source: mstate::ebmt4
  credit: >-
    European Society for Blood and Marrow Transplantation; Fiocco, Putter and van Houwelingen
    2008
  medical: true
  target: srv.s
  exclude: [id]
  faults:
    - columns: [srv]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the time to death or to the last visit, and is short for those who died.
    - columns: [rel]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Without a relapse it is the time to death or to the last visit.
    - columns: [rel.s]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Relapse is seen during follow-up, and four in five who relapse die.
    - columns: [rec, ae, recae]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: Where the event never came, each is the time to death or to the last visit.
  doubtful:
    - columns: [rec.s, ae.s, recae.s]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: They are events after the transplant, but tell little of death.
    - columns: [rec, ae, recae, rel, srv]
      values: [0.03]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One time is a fraction of a day, probably put in place of zero.
  innocent:
    - columns: [agecl, year]
      really: honest predictor
      evidence: Older patients and earlier transplants truly did worse.

- source: wooldridge::alcohol
  credit: US National Health Interview Survey 1988; Terza 2002
  medical: true
  target: abuse
  doubtful:
    - columns: [educ]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Eighteen years is over twice as common as 17, and almost nobody is above it.
    - columns: [educsq]
      values: [324]
      kind: spike
      cause: cap
      basis: evident
      evidence: It is the square of the same value.
    - columns: [status, inwf, employ]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: The source treats work as a result of drinking, but it tells little of it.
  innocent:
    - columns: [educ]
      values: [12, 14, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [unemrate, beertax, cigtax, ethanol, beertaxsq, cigtaxsq, ethanolsq]
      really: mixed groups
      evidence: >-
        Everyone in a state shares one value, so large states make heaps and a few states stand
        apart.
    - columns: [status]
      really: coded category
      evidence: The numbers stand for three states of work.
    - columns: [age]
      values: [25, 59]
      really: end of sample
      evidence: Only these ages were kept.

- source: stevedata::nesarc_drinkspd
  credit: US National Epidemiologic Survey on Alcohol and Related Conditions, 2001 to 2002
  medical: true
  target: s2aq8b
  exclude: [idnum]
  faults:
    - columns: [s2aq8b]
      values: [99]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: The 238 people who could not say are given 99 drinks a day.
    - columns: [s2aq8b]
      blank: true
      kind: missingness
      cause: selection
      basis: documented
      evidence: Non-drinkers, over a third of the rows, are blank where they should be zero.
  doubtful:
    - columns: [s2aq8b]
      between: [36, 98]
      kind: outlier
      cause: unit or entry error
      basis: documented
      evidence: The notes call such daily counts impossible, but only five people give them.
    - columns: [age]
      values: [98]
      kind: spike
      cause: cap
      basis: evident
      evidence: Age stops at 98, which is a little more common than 97.
  innocent:
    - columns: [s2aq8b]
      values: [6, 12, 18, 24]
      really: rounding
      evidence: Drinks are counted in packs of six.
    - columns: [ethrace2a, region, marital, educ]
      really: coded category
      evidence: The numbers stand for groups.
    - columns: [age]
      values: [18]
      really: end of sample
      evidence: Only adults were surveyed.

- source: mediation::jobs
  credit: JOBS II trial; Vinokur and Schul 1997
  medical: true
  target: depress2
  doubtful:
    - columns: [work1]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        Employment is the other outcome of the same follow-up, and tells a little of this one.
    - columns: [job_seek, job_dich, job_disc, comply]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The mediator and attendance come after randomisation, though before the outcome.
  innocent:
    - columns: [depress1]
      really: honest predictor
      evidence: Depression before the trial truly foretells depression after it.
    - columns: [depress1, depress2]
      values: [1]
      really: end of scale
      evidence: It is the score with no symptom.
    - columns: [job_seek]
      values: [5]
      really: end of scale
      evidence: It is the top answer to every item.
    - columns: [depress1]
      values: [3]
      really: end of sample
      evidence: Scores thin out and stop at three, as if the most depressed were screened out.

- source: Ecdat::Kakadu
  credit: Kakadu Conservation Zone survey; Werner 1999
  medical: false
  target: lower
  faults:
    - columns: [upper]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the other end of the same interval as the outcome.
    - columns: [answer]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The outcome is worked out from these answers, and two refusals always give zero.
    - columns: [upper]
      values: [999]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: Half the rows hold 999, which means that there is no upper bound.
    - columns: [future]
      values: [9]
      kind: outlier
      cause: missing-value code
      basis: evident
      evidence: One answer is 9 on a scale that runs from 1 to 5.
    - columns: [age]
      values: [70]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        The open top band is given one value, eighteen years above the next and four times as
        full.
  doubtful:
    - columns: [lower]
      values: [0]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: Zero marks an answer below the lowest bid, which is also a fair lower bound.
    - columns: [income]
      values: [6, 8, 10, 11, 12, 23, 27]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        These lie off the midpoints of the bands and go with particular ages, as fitted values
        would.
    - columns: [income]
      values: [100]
      kind: spike
      cause: cap
      basis: evident
      evidence: The top band is open and given one value.
    - columns: [tvenv]
      values: [9]
      kind: outlier
      cause: missing-value code
      basis: evident
      evidence: One answer is 9 and none is 8, though the notes allow up to 9.
    - columns: [schooling]
      values: [0, 8]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: These lie at or off the ends of a short scale, and break its steady rise.
  innocent:
    - columns: [lower]
      values: [20, 50, 100, 250]
      really: common value
      evidence: These are the sums that were offered.
    - columns: [income]
      values: [3, 9, 16, 25, 35]
      really: common value
      evidence: Income is the midpoint of a band.
    - columns: [wildlife, future, moreparks, mineparks]
      values: [5]
      really: end of scale
      evidence: Many agree fully.
    - columns: [lowrisk, finben, mineparks, jobs]
      really: honest predictor
      evidence: Views on mining truly go with willingness to pay.

- source: medicaldata::blood_storage
  credit: Cata and others 2011, Mayo Clinic Proceedings 86
  medical: true
  target: Recurrence
  faults:
    - columns: [Censor]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: It is one less the outcome in every row.
    - columns: [TimeToRecurrence]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        It is the time to the outcome or to the last visit, and recurrences are ten times as common
        in the shortest times as in the longest.
    - columns: [sGS]
      values: [1]
      kind: spike
      cause: missing-value code
      basis: evident
      evidence: >-
        The lowest grade is held by just the 38 men treated before surgery, who do nearly as badly
        as the top grade, so it means not graded.
  doubtful:
    - columns: [AnyAdjTherapy, AdjRadTherapy]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: These treatments follow surgery, but only seven men had any.
    - columns: [Units]
      between: [13, .inf]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: Three men had over a dozen units of blood, which heavy bleeding could explain.
  innocent:
    - columns: [Units]
      values: [2]
      really: common value
      evidence: Blood is usually ordered two units at a time.
    - columns: [Median.RBC.Age, RBC.Age.Group]
      really: coded category
      evidence: Both name the same three storage groups.
    - columns: [bGS, PreopPSA, TVol]
      really: honest predictor
      evidence: Grade, antigen and tumour size truly foretell recurrence.

- source: Stat2Data::Fertility
  credit: P. Maseelall and colleagues, in Cannon and others, Stat2
  medical: true
  target: Embryos
  faults:
    - columns: [E2]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: >-
        Twenty-eight women are at 20 with one on each side and only three below, as the lower
        limit of an assay gives.
  doubtful:
    - columns: [Oocytes]
      kind: leakage
      cause: leakage
      basis: evident
      evidence: >-
        Embryos are made from these eggs, so the count all but bounds the outcome, though it is
        known first.
    - columns: [MaxDailyGn]
      values: [450]
      kind: spike
      cause: cap
      basis: evident
      evidence: The commonest dose is nearly the greatest, as a limit in the protocol would give.
  innocent:
    - columns: [MaxDailyGn]
      values: [150, 225, 300, 375]
      really: common value
      evidence: The drug comes in steps of 75 units.
    - columns: [TotalGn]
      values: [1350, 1800, 4050, 4500]
      really: common value
      evidence: These are usual doses times whole days.
    - columns: [Embryos]
      values: [0]
      really: true zero
      evidence: A few cycles gave no embryo.
    - columns: [MaxE2, LowAFC, MeanAFC]
      really: honest predictor
      evidence: More follicles and more hormone truly give more embryos.

- source: mi::CHAIN
  credit: CHAIN cohort, New York City; Messeri and others 2003
  medical: true
  target: log_virus
  faults:
    - columns: [log_virus]
      values: [0]
      kind: spike
      cause: cap
      basis: documented
      evidence: >-
        Zero stands for a load too low to detect. It holds over half the values, and the next
        is above six.
  doubtful:
    - columns: [log_virus]
      blank: true
      kind: missingness
      cause: selection
      basis: documented
      evidence: A third are blank because the person had no test or could not give a number.
    - columns: [damage, income]
      blank: true
      kind: missingness
      cause: unknown
      basis: evident
      evidence: The few with a blank here and a known outcome have lower loads.
  innocent:
    - columns: [log_virus]
      values: [6.907755, 7.600902, 8.517193, 9.21034]
      really: rounding
      evidence: These are logs of round loads recalled by the patient.
    - columns: [damage, treatment]
      really: honest predictor
      evidence: The CD4 band and treatment truly go with viral load.
    - columns: [treatment]
      values: [0]
      really: coded category
      evidence: Zero means not on therapy.

- source: Ecdat::Schooling
  credit: US National Longitudinal Survey of Young Men; Card 1995
  medical: false
  target: lwage76
  faults:
    - columns: [wage76]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The outcome is its log.
    - columns: [daded]
      values: [9.94]
      kind: spike
      cause: imputation
      basis: documented
      evidence: The mean was put in for 690 fathers.
    - columns: [momed]
      values: [10.25]
      kind: spike
      cause: imputation
      basis: evident
      evidence: >-
        One fraction among whole years holds 353 mothers, and the notes list a flag for imputing
        it.
    - columns: [nomomed]
      kind: dependence
      cause: unit or entry error
      basis: evident
      evidence: >-
        It is an exact copy of the flag for fathers, and disagrees with the filled-in values for
        mothers in 537 rows.
  doubtful:
    - columns: [ed76]
      values: [18]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 18, which is more common than 17.
    - columns: [mar76]
      values: ['2', '3', '4', '5', '6']
      kind: misfit
      cause: unit or entry error
      basis: evident
      evidence: A question of yes or no has one level named yes and five left as raw codes.
    - columns: [iqscore]
      blank: true
      kind: missingness
      cause: selection
      basis: evident
      evidence: Nearly a third have no score, and they earn about a fifth less.
  innocent:
    - columns: [ed76, daded, momed]
      values: [12, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [daded, momed]
      values: [8]
      really: common value
      evidence: Many parents left after primary school.
    - columns: [lwage76]
      values: [5.703783, 5.991465, 6.214608]
      really: rounding
      evidence: These are logs of three, four and five dollars an hour.
    - columns: [famed]
      really: coded category
      evidence: The numbers name classes of schooling of the parents.
    - columns: [age76]
      values: [24, 34]
      really: end of sample
      evidence: The cohort spans these ages.

- source: modeldata::Sacramento
  credit: Sacramento Bee, by way of SpatialKey
  medical: false
  target: price
  doubtful:
    - columns: [beds]
      values: [8]
      kind: outlier
      cause: unit or entry error
      basis: evident
      evidence: One home has eight bedrooms and a middling price, and none has seven.
  innocent:
    - columns: [sqft]
      really: honest predictor
      evidence: Larger homes truly cost more.
    - columns: [baths]
      values: [1, 2, 3]
      really: common value
      evidence: Half bathrooms are seldom listed.
    - columns: [price]
      values: [150000, 220000, 250000]
      really: rounding
      evidence: Homes sell for round sums.
    - columns: [latitude, longitude]
      really: mixed groups
      evidence: Prices differ sharply between towns and districts.

- source: stevedata::gss_spending
  credit: US General Social Survey 2018
  medical: false
  target: sumnatsoc
  exclude: [id]
  faults:
    - columns: [sumnat]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the outcome plus seven more answers.
    - columns: [natenvir, natheal, natdrug, nateduc, natrace, natfare, natroad, natmass, natpark,
        natsoc, natchld]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The outcome is exactly the sum of these eleven answers.
    - columns: [age]
      values: [89]
      kind: spike
      cause: cap
      basis: evident
      evidence: Age stops at 89, which is over three times as common as 88.
    - columns: [rincom16]
      values: [26]
      kind: spike
      cause: cap
      basis: documented
      evidence: The top band is 170,000 dollars or over, and three times as full as the one before.
    - columns: [partyid]
      values: [7]
      kind: spike
      cause: missing-value code
      basis: documented
      evidence: Seven means another party, and lies off the scale that runs from 0 to 6.
  doubtful:
    - columns: [educ]
      values: [20]
      kind: spike
      cause: cap
      basis: evident
      evidence: Schooling stops at 20, which is more common than 19.
    - columns: [natenvir, natheal, natdrug, nateduc, natrace, natfare, natroad, natmass, natpark,
        natsoc, natchld]
      blank: true
      kind: missingness
      cause: imputation
      basis: evident
      evidence: A blank answer counts as zero in the sum, which lowers the outcome.
  innocent:
    - columns: [educ]
      values: [12, 14, 16]
      really: common value
      evidence: School and college end at these years.
    - columns: [race, wrkstat, xnorcsiz]
      really: coded category
      evidence: The numbers stand for groups.
    - columns: [news, rincom16]
      blank: true
      really: blank by design
      evidence: One was asked of two thirds of the sample, and the other of earners.
    - columns: [polviews]
      values: [4]
      really: common value
      evidence: Many call themselves moderate.
    - columns: [polviews]
      really: honest predictor
      evidence: Ideology truly goes with views on spending.

- source: AER::SmokeBan
  credit: >-
    US National Health Interview Survey 1991 and 1993; Evans, Farrelly and Montgomery 1999
  medical: true
  target: smoker
  positive: 'yes'
  innocent:
    - columns: [education, ban]
      really: honest predictor
      evidence: The better schooled, and those under a ban, truly smoke less.
    - columns: [age]
      values: [18]
      really: end of sample
      evidence: Only adult workers were surveyed.

- source: mstate::aidssi2
  credit: Amsterdam Cohort Studies; Geskus and others 2000 and 2003
  medical: true
  target: death.stat
  exclude: [patnr]
  faults:
    - columns: [aids.stat]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: >-
        AIDS is seen during follow-up, and nobody without it is recorded as dead, since those
        found at death were given an earlier date.
    - columns: [death.time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: It is the time to death or to the last visit, and few with the longest times died.
    - columns: [aids.time, si.time]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: They end at the event or with follow-up, so the longest belong to survivors.
  doubtful:
    - columns: [si.stat]
      kind: leakage
      cause: leakage
      basis: documented
      evidence: The switch is seen during follow-up, and tells something of death.
    - columns: [aids.time]
      kind: spike
      cause: imputation
      basis: documented
      evidence: >-
        A dozen times were set a quarter of a year before the end of follow-up, which the column
        alone does not show.
  innocent:
    - columns: [entry.time]
      values: [0]
      really: true zero
      evidence: These men were infected while already in the cohort.
    - columns: [entry.time]
      between: [1.3, 2.6]
      really: mixed groups
      evidence: >-
        Men infected before the cohort began entered about two years after their estimated date.
    - columns: [ccr5]
      really: honest predictor
      evidence: The mutant allele truly slows the disease.
