# Model-labelled. Language models that had seen no code each judged some tables' headlines, from
# release 0.1.0 and from this version mixed together, beside the documentation, labels and values.
# Others judged the headlines that appear only with an LLM's answers.
AER::GSS7402:
  Average kids is higher when ethnicity is “other”, and this effect is weaker when education is 14 or more: {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  Average kids is lower when age is under 28, or 67 to 88, and this effect is weaker when year is 1994 or more: {code: false, right: true, why: 'true, but lumps young and old; cohort shift', worth: false}
  Average kids is lower when agefirstbirth is missing: {code: false, right: true, why: 'from 1994 a blank mostly means childless, leaking the outcome', worth: true}
  Average kids is lower when education is 13 or more, and this effect is stronger when year is 1982 or less: {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  'age: 89 looks like a cap': {code: false, right: true, why: '89 is a top code for age, not missing', worth: true}
  'age: average kids peaks near 58, and is lower above that': {code: false, right: true, why: true; ordinary baby-boom cohort effect, worth: false}
  'age: its effect depends on year': {code: false, right: true, why: 'true; age curve shifts with birth cohort, ordinary', worth: false}
  'age: the outcome peaks, then falls above 61': {code: false, right: true, why: true; ordinary baby-boom cohort effect, worth: false}
  'agefirstbirth: the outcome is lower when it is missing': {code: false, right: true, why: 'from 1994 a blank mostly means childless, leaking the outcome', worth: true}
  'education: its effect depends on ethnicity': {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  'education: its effect depends on year': {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  'education: the outcome steps down at 12': {code: false, right: false, why: 'steady decline through 12, no distinct step', worth: false}
  'year: average kids steps down at 1992; this direction appears only once agefirstbirth is allowed for': {code: false, right: true, why: conditional step exists; exposes agefirstbirth being recorded only from 1994, worth: true}
AER::HealthInsurance:
  'age: the chance of “insurance” steps down around 19': {code: false, right: true, why: 'real drop as dependants age out; ordinary, size overstated', worth: false}
DAAG::cps2:
  Average re78 is lower at higher values of age, but only among otherwise similar patients: {code: false, right: true, why: 'true, but ordinary reversal after holding earlier earnings equal', worth: false}
  'age: the outcome falls with higher values, only after adjustment': {code: false, right: true, why: 'true, but ordinary reversal after holding earlier earnings equal', worth: false}
  're74: 25,862 looks like a cap': {code: false, right: true, why: earnings really are top-coded, worth: true}
  're75: 0 looks like a code for missing': {code: false, right: false, why: 'zero earnings are real, not missing', worth: false}
  're75: 25,244 looks like a cap': {code: false, right: true, why: earnings really are top-coded, worth: true}
  're78: 25,565 looks like a cap': {code: false, right: true, why: outcome really is top-coded, worth: true}
DAAG::cricketer:
  The outcome is very different when inbed is 0: {code: false, right: true, why: 'True, and points to a column that copies the outcome.', worth: true}
  The outcome is very different when year is 1916 or less: {code: false, right: true, why: 'True but expected: men born earlier have died.', worth: false}
  cause being “inbed” gives the outcome away: {code: false, right: true, why: cause copies the outcome., worth: true}
  cause gives the outcome away when it is inbed: {code: false, right: true, why: cause copies the outcome., worth: true}
  inbed gives the outcome away when it is 0: {code: false, right: true, why: 'inbed records manner of death; real leak, though 1 is decisive.', worth: true}
  'life: risk steps down at 32': {code: false, right: true, why: Everyone under 32 is dead by construction; life leaks the outcome., worth: true}
  'life: risk steps up at 62': {code: false, right: false, why: Risk climbs smoothly from 59 to 67; no step., worth: false}
  'life: risk steps up at 85': {code: false, right: true, why: 'Modest local jump exists; cohort wiggle, nothing to act on.', worth: false}
  year gives the outcome away when it is up to 1916: {code: false, right: false, why: 'Birth year is an honest predictor, not a leak.', worth: false}
Ecdat::Clothing:
  Average sales is higher when tsales is 1,509,000 or more: {code: false, right: true, why: total sales is the outcome's numerator; drop it, worth: true}
  'inv1: 17,167 looks filled in': {code: false, right: true, why: imputed class mean among round sums, worth: true}
  'inv1: 292,857 looks filled in': {code: false, right: true, why: imputed class mean among round sums, worth: true}
  'inv1: 62,269 looks filled in': {code: false, right: true, why: imputed class mean among round sums, worth: true}
  'inv2: 71,571 looks filled in': {code: false, right: true, why: imputed class mean among round sums, worth: true}
  'naux: 1.37 is far commoner than the values near it': {code: false, right: true, why: 'fractional helper count is a filled-in mean, not a code', worth: true}
  'nfull: 1.956 looks filled in': {code: false, right: true, why: fractional staff count is an imputed mean, worth: true}
  'ssize: its effect on average sales is reversed when tsales is 694,614 or more': {code: false, right: false, why: 'no reversal: smaller stores sell more per metre in both groups', worth: false}
Ecdat::Diamond:
  'carat: average price steps up around 0.7': {code: false, right: true, why: 'real step, but ordinary pricing at a favoured weight', worth: false}
  'carat: average price stops rising above 1': {code: false, right: false, why: 'price jumps at 1; data end at 1.1, shortfall is extrapolation', worth: false}
Ecdat::Kakadu:
  The outcome is almost always the same when answer is “nn”: {code: false, right: true, why: two refusals define outcome zero; shows a leak, worth: true}
  The outcome is almost always the same when upper is 2: {code: false, right: true, why: upper bound fixes the outcome; shows a leak, worth: true}
  'age: patients pile up at 70, the end of its range': {code: false, right: true, why: open top age band given one value, worth: true}
  answer gives the outcome away when it is nn: {code: false, right: true, why: outcome is derived from the answers, worth: true}
  upper gives the outcome away when it is 2: {code: false, right: true, why: upper bound of the same interval fixes the outcome, worth: true}
  'upper: 999 looks like a code for missing': {code: true, right: true, why: 999 is the documented code for no known upper bound, worth: true}
Ecdat::Schooling:
  'daded: 9.94 looks filled in': {code: true, right: true, why: documented imputed average standing in for father's missing education, worth: true}
  'momed: 10.25 looks filled in': {code: true, right: true, why: imputed average standing in for mother's missing education, worth: true}
  wage76 gives the outcome away: {code: false, right: true, why: the outcome is its log, worth: true}
Ecdat::UnempDur:
  Average spell is higher when censor4 is 1: {code: false, right: true, why: still jobless is known only at spell end; drop it, worth: true}
  Average spell is lower when censor1 is 1: {code: false, right: true, why: records how the spell ended; drop it, worth: true}
  Average spell is lower when censor2 is 1: {code: false, right: true, why: records how the spell ended; drop it, worth: true}
  Average spell is lower when censor3 is 1: {code: false, right: true, why: records how the spell ended; drop it, worth: true}
  'disrate: some values lie far above all the others': {code: false, right: true, why: 'five rates at least twice any other, one above 1', worth: true}
Ecdat::VietNamH:
  Average lnmed is lower at higher values of lnrlfood, but only among otherwise similar patients: {code: false, right: true, why: true; ordinary budget trade-off with total spending held fixed, worth: false}
  lnexp12m gives the outcome away: {code: false, right: true, why: same health spending as the outcome, worth: true}
  'lnmed: 0 lies apart from the other values': {code: true, right: true, why: zero stands in for an undefined log; twin column is blank, worth: true}
  'lnrlfood: the outcome falls with higher values, only after adjustment': {code: false, right: true, why: true; ordinary budget trade-off with total spending held fixed, worth: false}
ISLR::Hitters:
  'PutOuts: 0 looks like a code for missing': {code: false, right: false, why: real zeros of designated hitters who do not field, worth: false}
KMsurv::kidtran:
  time looks like a time of follow-up, and the outcome comes mostly with its low values: {code: false, right: true, why: 'follow-up time ends at death, so it leaks', worth: true}
Stat2Data::GrinnellHouses:
  A product or ratio of CostPerSqFt and SquareFeet gives the outcome away: {code: false, right: true, why: Cost per square foot times area is the sale price, worth: true}
  'Baths: 0 lies apart from the other values': {code: true, right: true, why: Zero baths is impossible here; marks unrecorded values in thin records, worth: true}
  'Baths: 0 looks like a code for missing': {code: true, right: true, why: Zero baths mostly accompanies zero bedrooms and blank area, worth: true}
  'CostPerSqFt: 0 looks like a code for missing': {code: true, right: true, why: Zero in exactly the 18 rows lacking floor area, worth: true}
  'CostPerSqFt: its effect depends on SquareFeet': {code: false, right: true, why: 'True arithmetic interaction, but expected; title does not reveal the leak', worth: false}
  ListPrice alone predicts the outcome unusually well: {code: false, right: true, why: 'True, but asking price is a legitimate, expected pre-sale predictor', worth: false}
  ListPrice gives the outcome away: {code: false, right: false, why: 'Asking price precedes the sale; honest predictor, not a leak', worth: false}
  OrigPrice alone predicts the outcome unusually well: {code: false, right: true, why: 'True, but original asking price is an expected honest predictor', worth: false}
  OrigPrice gives the outcome away: {code: false, right: false, why: 'Set before the sale; honest predictor, not a leak', worth: false}
  'SPLPPct: 100 is far commoner than the values near it': {code: false, right: true, why: 'True, but selling at the asking price is ordinary', worth: false}
  'SPLPPct: 100 looks filled in': {code: false, right: false, why: 'Mostly real sales at asking price, not filled in', worth: false}
  'YearBuilt: 1900 is far commoner than the values near it': {code: true, right: true, why: 278 rows hold the documented placeholder year, worth: true}
  'YearBuilt: 1900 looks filled in': {code: true, right: true, why: Documented placeholder for old houses' real build year; 278 rows, worth: true}
Stat2Data::Gunnels:
  Fromlow looks like a time of follow-up, and the outcome comes mostly with its low values: {code: false, right: false, why: 'Minutes from low tide, an honest predictor, not follow-up time', worth: false}
Stat2Data::Whickham2:
  'Age: its effect depends on AgeGroup': {code: false, right: false, why: nobody aged 68 or more is in group 18-64, worth: false}
  Alive gives the outcome away: {code: false, right: true, why: Alive is the outcome recoded, worth: true}
  Risk is higher when AgeGroup is “65+”, and this effect is stronger when Age is 66 or more: {code: false, right: false, why: AgeGroup derives from Age; everyone 66 or more is 65+, worth: false}
Stat2Data::YouthRisk2009:
  Sleep gives the outcome away: {code: false, right: true, why: the outcome is Sleep cut at seven hours, worth: true}
boot::channing:
  The chance of “cens” is higher when exit is 991 or more: {code: false, right: true, why: true but weak; reads as older residents dying more often, worth: false}
  'time: 137 looks like a cap': {code: false, right: true, why: 'study closure cuts stays at 137 months, all censored', worth: true}
  'time: patients pile up at 137, the end of its range': {code: false, right: true, why: study closed at 137 months; follow-up time reveals survivors, worth: true}
carData::GSSvocab:
  Average vocab is higher when educ is 13 or more, and this effect is stronger when nativeBorn is “yes”: {code: false, right: true, why: 'Holds after adjustment; ordinary education effect, steeper for natives.', worth: false}
  'age: 89 looks like a cap': {code: false, right: true, why: 'Age is top-coded at 89, with a clear pile.', worth: true}
  'age: the outcome peaks, then falls above 66': {code: false, right: true, why: Vocabulary declines after the late sixties; ordinary ageing., worth: false}
  'educ: 2 stands apart from the values near it': {code: false, right: true, why: 'Real bump, but only 39 rows and no established fault.', worth: false}
  'educ: its effect depends on nativeBorn': {code: false, right: true, why: Education slope is steeper for natives; ordinary interaction., worth: false}
  'educ: the outcome is lower when it is missing': {code: false, right: true, why: 'About a word lower, but only 46 scored rows; expected nonresponse.', worth: false}
carData::MplsStops:
  The chance of “personSearch” is lower when gender is “Unknown”: {code: true, right: true, why: gender is rarely left Unknown after a search; informative missingness, worth: true}
  The chance of “personSearch” is lower when race is “Unknown”: {code: true, right: true, why: race is set after the stop; Unknown marks almost no searches, worth: true}
  The model underestimates the chance of “personSearch” when policePrecinct is 5 or more and race is “Unknown”: {code: false, right: true, why: 'plausible in precinct 5, but under one percentage point', worth: false}
  The outcome is almost always the same when vehicleSearch is “yes”: {code: false, right: false, why: 81% is not almost always; same-stop column still merits review, worth: true}
  'citationIssued: its effect depends on problem': {code: false, right: true, why: 'true, but an ordinary interaction with type of stop', worth: false}
  'citationIssued: its effect on the chance of “personSearch” is reversed when problem is “traffic”': {code: false, right: true, why: 'true, but an ordinary interaction with type of stop', worth: false}
  'gender: its effect depends on lat': {code: false, right: true, why: 'gender gap is narrower in the south, but nothing to do', worth: false}
  'lat: 44.95 stands apart from the values near it': {code: false, right: true, why: 'real hot spot along one main street, ordinary geography', worth: false}
  'policePrecinct: its effect depends on preRace': {code: false, right: false, why: distance from the median precinct number is meaningless, worth: false}
  'policePrecinct: risk peaks, then falls below 3': {code: false, right: false, why: 'precinct numbers are names, so there is no peak', worth: false}
  'preRace: its effect depends on race': {code: false, right: true, why: 'true interaction of overlapping race fields, no clear action', worth: false}
  'preRace: its effect on the chance of “personSearch” is reversed when race is “Unknown”': {code: false, right: true, why: 'reversal is there, but tiny rates and no clear action', worth: false}
  vehicleSearch gives the outcome away when it is yes: {code: false, right: true, why: 'decided in the same stop, largely reveals the person search', worth: true}
cran/Epi-brv.csv:
  'dosp: 14,610 lies apart from the other values': {code: true, right: true, why: 'Placeholder 1 January 2000, nine years beyond any real date.', worth: true}
  'dosp: 14,610 looks like a cap': {code: true, right: false, why: 'Documented placeholder date for spouses still alive, not a cap; needs recoding.', worth: true}
  dox being 11,323 gives the outcome away: {code: false, right: true, why: Only survivors exit on the closing date; perfect leak., worth: true}
  dox gives the outcome away when it is 11,323: {code: false, right: true, why: Study closing date marks exactly the 121 survivors., worth: true}
cran/Epi-diet.csv:
  The outcome is commoner at low values of y, as it would be for a time of follow-up: {code: false, right: true, why: 'y is years at risk, cut short by the event; leaks.', worth: true}
  fail being 0 gives the outcome away: {code: false, right: true, why: Exit status defines chd; zero means no event., worth: true}
  fail gives the outcome away when it is 0: {code: false, right: true, why: Exit status defines chd; zero means no event., worth: true}
cran/Epi-thoro.csv:
  The outcome is very different when contrast is 1: {code: false, right: true, why: 'True, 13% against none, but it is the study''s expected exposure effect.', worth: false}
  chola being 1 gives the outcome away: {code: false, right: true, why: Subtype of the outcome; all 39 are liver cancers., worth: true}
  chola gives the outcome away when it is 1: {code: false, right: true, why: Cholangiocarcinoma is itself liver cancer., worth: true}
  contrast gives the outcome away when it is 1: {code: false, right: false, why: Study exposure; only 13% of the exposed got cancer., worth: false}
  hepcc being 1 gives the outcome away: {code: false, right: true, why: Hepatocellular carcinoma is itself liver cancer., worth: true}
  hepcc gives the outcome away when it is 1: {code: false, right: true, why: Subtype of the outcome; all 44 are liver cancers., worth: true}
  hmang being 1 gives the outcome away: {code: false, right: true, why: Haemangiosarcoma here is itself liver cancer., worth: true}
  hmang gives the outcome away when it is 1: {code: false, right: true, why: Subtype of the outcome; all 33 are liver cancers., worth: true}
  volume being 0 gives the outcome away: {code: false, right: false, why: 'Zero marks unexposed controls; exposure is an honest cause, not leakage.', worth: false}
  volume gives the outcome away when it is 0: {code: false, right: false, why: 'Controls'' true zero dose, known decades before any cancer.', worth: false}
cran/HSAUR3-CHFLS.csv:
  'R_income: 0 looks like a code for missing': {code: false, right: false, why: Zero is plausible for women without earnings; small incomes continue from 10., worth: false}
cran/HSAUR3-toenail.csv:
  'time: 0 looks like a code for missing': {code: false, right: false, why: Zero is the real baseline visit., worth: false}
cran/Matching-GerberGreenImai.csv:
  'PERSONS: its effect depends on VOTE96.0': {code: false, right: true, why: 'Interaction holds after adjustment; ordinary voting behaviour, no fault.', worth: false}
  The chance of “VOTED98” is higher when PERSONS is 2, and this effect is stronger when VOTE96.0 is 1: {code: false, right: true, why: 'Holds (23% against 10% among abstainers); ordinary household effect, no fault.', worth: false}
  'WARD: 19 stands apart from the values near it': {code: false, right: true, why: 'Adjusted turnout exceeds adjacent ward numbers, but wards ordinarily differ.', worth: false}
  'WARD: patients pile up at 30, the end of its range': {code: false, right: false, why: 'Ward 30 has 364 rows, an average-sized ward; no pile.', worth: false}
  'WARD: risk peaks, then falls below 10': {code: false, right: false, why: Ward numbers are labels; three high-turnout wards make no curve., worth: false}
  'WARD: risk steps up at 16': {code: false, right: false, why: 'Ward numbers are labels; turnout jumps throughout, no threshold at 16.', worth: false}
cran/VIM-colic.csv:
  The chance of “surgical_lesion” is lower when lesion_type1 is missing: {code: false, right: true, why: 'Blank means no lesion found: 1 of 56 surgical; retrospective leak.', worth: true}
  'lesion_type1: 31,110 looks like a code for missing': {code: false, right: false, why: '31110 is a real compound lesion code, not missing.', worth: false}
  'lesion_type1: risk is lower when it is missing': {code: false, right: true, why: 'Blank means no lesion found: 1 of 56 surgical; retrospective leak.', worth: true}
  'protein: 30 and above looks like another unit': {code: false, right: true, why: Values 46 to 89 are g/L mixed with documented g/dL., worth: true}
  'protein: 30 or more looks like another unit': {code: false, right: true, why: Values 46 to 89 are g/L mixed with documented g/dL., worth: true}
cran/clubSandwich-AchievementAwardsRCT.csv:
  ? The chance of “Bagrut_status” is higher when achv_math is 1, and this effect is stronger when pair is 2 or less, or 19 or more
  : {code: false, right: true, why: 'Interaction holds, but across an arbitrary grouping of matched school pairs.', worth: false}
  The model underestimates the chance of “Bagrut_status” when half is missing and school_type is “Arab”: {code: false, right: true, why: 'Arab 1999 cohort does pass more; modest cohort variation, nothing to fix.', worth: false}
  The model underestimates the chance of “Bagrut_status” when pair is 20 or more and treated is “1”: {code: false, right: true, why: The group is one school; ordinary cluster variation., worth: false}
  The model underestimates the chance of “Bagrut_status” when pair is under 16 and school_type is “Secular”: {code: false, right: true, why: 'Small residual exists, but reflects school differences along a pair label.', worth: false}
  The outcome is very different when awarded and attempted are 0: {code: false, right: true, why: 'True, and both columns come from the same exams as the outcome.', worth: true}
  'achv_math: its effect depends on pair': {code: false, right: true, why: 'Interaction holds, but reflects school differences under a pair label.', worth: false}
  awarded gives the outcome away when it is 0: {code: false, right: true, why: Units awarded come from the same exams that decide the certificate., worth: true}
  'half: risk is higher when it is missing': {code: false, right: false, why: Rates are 25% against 26%; adjusted odds are an artefact of placeholder lagscores., worth: false}
  'lagscore: its effect on the chance of “Bagrut_status” is different when school_type is “Arab”': {code: false, right: false, why: Difference vanishes once the 1999 cohort's placeholder zeros are accounted for., worth: false}
  'lagscore: patients pile up at 100, the end of its range': {code: false, right: true, why: '76 at 100 against 7 at 99, with oddly low pass rate.', worth: true}
  'pair: its effect depends on school_type': {code: false, right: true, why: Rates by pair do differ by type; merely individual school differences., worth: false}
  qrtl gives the outcome away when it is 1: {code: false, right: false, why: 'Lowest quartile of an earlier score is an honest predictor, not leakage.', worth: false}
cran/clubSandwich-dropoutPrevention.csv:
  'attrition: 0 looks filled in': {code: false, right: false, why: 48 studies lost nobody; imputed values here are untidy decimals., worth: false}
  'male_pct: 0 looks like a code for missing': {code: false, right: false, why: All-female samples from 13 studies; a true zero., worth: false}
  'male_pct: 1 looks like a cap': {code: false, right: false, why: 'All-male samples; natural limit, nothing clipped.', worth: false}
  'white_pct: 1 looks like a cap': {code: false, right: false, why: All-white samples; 1 is the natural end of a proportion., worth: false}
cran/epicalc-Outbreak.csv:
  'age: 99 looks like a code for missing': {code: true, right: true, why: 'Documented: 99 is missing age.', worth: true}
  'beefcurry: 9 looks like a code for missing': {code: true, right: true, why: 'Documented: 9 is missing or unknown.', worth: true}
  'eclair: 0.5 looks filled in': {code: false, right: false, why: Half an eclair is a real answer., worth: false}
  'eclair: 80 lies apart from the other values': {code: true, right: true, why: Documented code for amount not remembered; real counts stop at 20., worth: true}
  'eclair: 80 looks like a code for missing': {code: true, right: true, why: Documented code for amount not remembered; real counts stop at 20., worth: true}
  'eclair: 90 lies apart from the other values': {code: true, right: true, why: Documented code for missing information; real counts stop at 20., worth: true}
  'eclair: 90 looks like a code for missing': {code: true, right: true, why: Documented code for missing information; real counts stop at 20., worth: true}
  'exptime: 25,330,825,180,000 looks filled in': {code: false, right: false, why: 'Shared evening mealtime reported to the half hour, not filled in.', worth: false}
  'exptime: 25,330,825,183,000 looks filled in': {code: false, right: false, why: 'Shared evening mealtime reported to the half hour, not filled in.', worth: false}
  onset being missing gives the outcome away: {code: false, right: true, why: Only the ill have an onset time; 4 of 629 blanks had diarrhoea., worth: true}
  onset gives the outcome away when it is missing: {code: false, right: true, why: Only the ill have an onset time; 4 of 629 blanks had diarrhoea., worth: true}
  'saltegg: 9 looks like a code for missing': {code: true, right: true, why: 'Documented: 9 is missing or unknown.', worth: true}
  'water and 2 more columns: 9 looks like a code for missing': {code: true, right: true, why: 'Documented: 9 is missing or unknown in these exposure columns.', worth: true}
  'water: 9 looks like a code for missing': {code: true, right: true, why: 'Documented: 9 is missing or unknown in these exposure columns.', worth: true}
cran/epicalc-Planning.csv:
  'BPD: 999 looks like a code for missing': {code: true, right: true, why: Documented missing code in seven rows., worth: true}
  'BPS: 999 looks like a code for missing': {code: true, right: true, why: 'Documented missing code, in seven rows of the target.', worth: true}
  'HT: 999 looks like a code for missing': {code: true, right: true, why: Documented missing code; five impossible heights., worth: true}
  'HT: a few values lie far above all the others': {code: false, right: true, why: One height of 585 and five of 999; next is 175., worth: true}
  'INCOME and PED: 9 looks like a code for missing': {code: true, right: true, why: Documented missing code; 23 rows hold it in both columns., worth: true}
  'INCOME: 9 looks like a code for missing': {code: true, right: true, why: Documented missing code outside the five income levels., worth: true}
  'WT: 99.9 looks like a code for missing': {code: true, right: true, why: Documented missing code; heaviest real weight is 73.8., worth: true}
cran/epitools-wcgs.csv:
  The outcome is commoner at low values of time169, as it would be for a time of follow-up: {code: false, right: true, why: 'It is follow-up time, which stops at the event.', worth: true}
  'time169: risk steps down at 2800': {code: false, right: true, why: Sharp real drop where administrative censoring begins; exposes follow-up leakage., worth: true}
  typechd being 0 gives the outcome away: {code: false, right: true, why: Type zero marks exactly the non-cases., worth: true}
  typechd gives the outcome away: {code: false, right: true, why: Event type is nonzero for exactly the 257 cases., worth: true}
cran/epitools-wnv.csv:
  The outcome is very different when syndrome is “WNF”: {code: false, right: true, why: 'No deaths with plain fever, as expected of the mild form.', worth: false}
cran/etm-abortion.csv:
  exit being 23 or more gives the outcome away: {code: false, right: true, why: 'From week 23, 99% are live births; none before. Known only afterwards.', worth: true}
  exit gives the outcome away when it is 9 and above: {code: false, right: false, why: 'Exit leaks, but week 9 is the wrong cut; most abortions come later.', worth: true}
cran/etm-fourD.csv:
  The outcome is commoner at low values of time, as it would be for a time of follow-up: {code: false, right: true, why: 'Follow-up time ends at the event, so it cannot be a predictor.', worth: true}
  'time: risk steps down at 1.4 (status: 1)': {code: false, right: true, why: 'Censoring starts abruptly at 1.4, a real step exposing follow-up time leakage.', worth: true}
cran/gss-wesdr1.csv:
  The chance that ret1 is 21 is higher when dur is 10 or more, and this effect is weaker when age is 55 or more: {code: false, right: true, why: Interaction holds; expected difference between early- and late-onset diabetes., worth: false}
  The chance that ret1 is 41 is higher when insl is 1, and this effect is stronger when dur is 10 or more: {code: false, right: true, why: 'Holds, but long insulin-treated diabetes is a well-known retinopathy risk.', worth: false}
  'age: risk peaks, then falls below 35.5 (ret1: 60)': {code: false, right: true, why: 'Broad peak around 25-47 holds; children rarely have proliferative disease, as expected.', worth: false}
  'age: the chance that ret1 is 60 peaks near 33.8, and is lower below that': {code: false, right: true, why: 'Broad peak around 25-47 holds; children rarely have proliferative disease, as expected.', worth: false}
  ret2 being 60 gives the outcome away: {code: false, right: true, why: 'Other eye, same grading: 85% are also 60; a parallel outcome.', worth: true}
  ret2 gives the outcome away: {code: false, right: true, why: Other eye on the same scale nearly repeats the target; consider dropping., worth: true}
cran/kmi-icu.pneu.csv:
  adm.cens.exit alone predicts the outcome unusually well: {code: false, right: true, why: 'Column is built from the outcome, as documented.', worth: true}
  adm.cens.exit gives the outcome away when it is 98 and above: {code: false, right: true, why: Discharged patients get late administrative dates; no deaths from 98 upward., worth: true}
  'start: 0 looks like a code for missing': {code: false, right: false, why: Zero is the true start of every patient's first interval., worth: false}
cran/locfit-livmet.csv:
  The outcome is commoner at low values of t, as it would be for a time of follow-up: {code: false, right: true, why: 'Follow-up time ends at the event, so it cannot be a predictor.', worth: true}
cran/mets-TRACE.csv:
  The outcome is very different when time is 5.957 or more: {code: false, right: true, why: Follow-up time ends at death; every survivor lies above the cut., worth: true}
  time gives the outcome away when it is 5.959 and above: {code: false, right: true, why: All survivors are above the cut; everyone below died., worth: true}
cran/mets-diabetes.csv:
  The outcome is commoner at low values of time, as it would be for a time of follow-up: {code: false, right: true, why: 'Follow-up time ends at the event, so it cannot be a predictor.', worth: true}
cran/mice-boys.csv:
  A product or ratio of bmi and wgt gives the outcome away: {code: false, right: true, why: Height is recovered exactly from weight and BMI., worth: true}
  'bmi: the outcome falls with higher values, only after adjustment': {code: false, right: true, why: 'Sign truly flips given weight, because BMI is computed from the target.', worth: true}
cran/mice-fdgs.csv:
  age alone predicts the outcome unusually well: {code: false, right: true, why: 'True, but children''s height naturally follows age.', worth: false}
  age gives the outcome away: {code: false, right: false, why: 'Age is an honest predictor of height, not leakage.', worth: false}
  'hgt.z: its effect depends on wgt.z': {code: false, right: false, why: 'Claimed negative interaction is age confounding; adjusted, it is tiny and positive.', worth: false}
  'hgt.z: its effect on average hgt is reversed when wgt.z is 0 or more': {code: false, right: false, why: 'Age confounding; at fixed age, height always rises with its z-score.', worth: false}
  'reg: its effect depends on sex': {code: false, right: false, why: Age imbalance; the age-adjusted interaction is about zero., worth: false}
  'sex: its effect on average hgt is reversed when reg is “South”': {code: false, right: false, why: Southern girls sampled are older; the reversal vanishes after adjusting for age., worth: false}
  wgt alone predicts the outcome unusually well: {code: false, right: true, why: 'True, but weight and height ordinarily grow together.', worth: false}
  wgt gives the outcome away: {code: false, right: false, why: Weight is a separate measurement and an honest correlate., worth: false}
cran/mice-selfreport.csv:
  A product or ratio of hm and wm gives the outcome away: {code: false, right: true, why: Measured BMI is computed from hm and wm., worth: true}
  Average bm is lower at higher values of br, but only among otherwise similar patients: {code: false, right: false, why: Adjusted slope stays positive in every regression tried; reversal is a model artefact., worth: false}
  'br: the outcome falls with higher values, only after adjustment': {code: false, right: false, why: 'Adjusted slope is positive, about 1; no reversal in the rows.', worth: false}
cran/mlbench-HouseVotes84.csv:
  V4 gives the outcome away when it is yes: {code: false, right: false, why: 'A party-line vote is an honest strong predictor, not leakage.', worth: false}
cran/mlbench-Ionosphere.csv:
  'V10: -1 lies apart from the other values': {code: false, right: true, why: '17 clipped rows, 17 bad; clear gap to next value, -0.63.', worth: true}
  'V10: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V10: 0 looks filled in': {code: true, right: true, why: '32 of 39 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V10: 1 looks like a cap': {code: false, right: true, why: '28 rows clipped at exactly 1, 24 of them bad returns.', worth: true}
  'V11: -1 lies apart from the other values': {code: false, right: true, why: '13 clipped rows, 11 bad; clear gap to next value, -0.83.', worth: true}
  'V11: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V11: 0 looks filled in': {code: true, right: true, why: '28 of 28 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V11: 1 looks like a cap': {code: false, right: true, why: '66 rows clipped at exactly 1, 39 of them bad returns.', worth: true}
  'V12: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V12: 0 is far commoner than the values near it': {code: true, right: true, why: '28 of 37 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V12: 0 looks filled in': {code: true, right: true, why: '28 of 37 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V12: 1 looks like a cap': {code: false, right: true, why: '29 rows clipped at exactly 1, 24 of them bad returns.', worth: true}
  'V12: patients pile up at -1, the end of its range': {code: false, right: true, why: '18 rows clipped at exactly -1, 17 of them bad returns.', worth: true}
  'V13: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V13: 0 looks filled in': {code: true, right: true, why: '30 of 31 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V13: 1 looks like a cap': {code: false, right: true, why: '65 rows clipped at exactly 1, 40 of them bad returns.', worth: true}
  'V13: patients pile up at -1, the end of its range': {code: false, right: true, why: '17 rows clipped at exactly -1, 14 of them bad returns.', worth: true}
  'V14: -1 looks like a cap': {code: false, right: true, why: '24 rows clipped at exactly -1, 24 of them bad returns.', worth: true}
  'V14: 0 is far commoner than the values near it': {code: true, right: true, why: '30 of 37 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V14: 0 looks filled in': {code: true, right: true, why: '30 of 37 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V14: 1 looks like a cap': {code: false, right: true, why: '23 rows clipped at exactly 1, 19 of them bad returns.', worth: true}
  'V14: patients pile up at -1, the end of its range': {code: false, right: true, why: '24 rows clipped at exactly -1, 24 of them bad returns.', worth: true}
  'V15: -1 looks like a cap': {code: false, right: true, why: '19 rows clipped at exactly -1, 15 of them bad returns.', worth: true}
  'V15: 0 looks filled in': {code: true, right: true, why: '36 of 39 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V15: 1 looks like a cap': {code: false, right: true, why: '60 rows clipped at exactly 1, 31 of them bad returns.', worth: true}
  'V15: patients pile up at -1, the end of its range': {code: false, right: true, why: '19 rows clipped at exactly -1, 15 of them bad returns.', worth: true}
  'V16: -1 looks like a cap': {code: false, right: true, why: '20 rows clipped at exactly -1, 20 of them bad returns.', worth: true}
  'V16: 0 looks filled in': {code: true, right: true, why: '36 of 45 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V16: 1 looks like a cap': {code: false, right: true, why: '19 rows clipped at exactly 1, 17 of them bad returns.', worth: true}
  'V16: patients pile up at -1, the end of its range': {code: false, right: true, why: '20 rows clipped at exactly -1, 20 of them bad returns.', worth: true}
  'V17: 0 looks filled in': {code: true, right: true, why: '24 of 25 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V17: 1 looks like a cap': {code: false, right: true, why: '59 rows clipped at exactly 1, 34 of them bad returns.', worth: true}
  'V17: patients pile up at -1, the end of its range': {code: false, right: true, why: '12 rows clipped at exactly -1, 10 of them bad returns.', worth: true}
  'V18: -1 lies apart from the other values': {code: false, right: true, why: '26 clipped rows, 26 bad; clear gap to next value, -0.83.', worth: true}
  'V18: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V18: 0 looks filled in': {code: true, right: true, why: '24 of 30 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V19: -1 looks like a cap': {code: false, right: true, why: '21 rows clipped at exactly -1, 17 of them bad returns.', worth: true}
  'V19: 0 looks filled in': {code: true, right: true, why: '24 of 24 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V19: 1 looks like a cap': {code: false, right: true, why: '53 rows clipped at exactly 1, 32 of them bad returns.', worth: true}
  'V19: patients pile up at -1, the end of its range': {code: false, right: true, why: '21 rows clipped at exactly -1, 17 of them bad returns.', worth: true}
  'V20: -1 lies apart from the other values': {code: false, right: false, why: 'Tail runs on to -0.94; a clipped pile, not a separate value.', worth: false}
  'V20: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V20: 0 looks filled in': {code: true, right: true, why: '24 of 34 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V20: 1 looks like a cap': {code: false, right: true, why: '24 rows clipped at exactly 1, 22 of them bad returns.', worth: true}
  'V21: 0 looks filled in': {code: true, right: true, why: '34 of 36 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V21: 1 looks like a cap': {code: false, right: true, why: '54 rows clipped at exactly 1, 32 of them bad returns.', worth: true}
  'V21: patients pile up at -1, the end of its range': {code: false, right: true, why: '16 rows clipped at exactly -1, 14 of them bad returns.', worth: true}
  'V22: -1 lies apart from the other values': {code: false, right: false, why: 'Tail runs on to -0.94; a clipped pile, not a separate value.', worth: false}
  'V22: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V22: 0 looks filled in': {code: true, right: true, why: '34 of 37 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V22: 1 looks like a cap': {code: false, right: true, why: '30 rows clipped at exactly 1, 27 of them bad returns.', worth: true}
  'V23: 0 is far commoner than the values near it': {code: true, right: true, why: '27 of 27 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V23: 0 looks filled in': {code: true, right: true, why: '27 of 27 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V23: 1 looks like a cap': {code: false, right: true, why: '62 rows clipped at exactly 1, 37 of them bad returns.', worth: true}
  'V23: patients pile up at -1, the end of its range': {code: false, right: true, why: '16 rows clipped at exactly -1, 15 of them bad returns.', worth: true}
  'V24: -1 looks like a cap': {code: false, right: true, why: '31 rows clipped at exactly -1, 29 of them bad returns.', worth: true}
  'V24: 0 looks filled in': {code: true, right: true, why: '27 of 32 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V24: 1 looks like a cap': {code: false, right: true, why: '24 rows clipped at exactly 1, 21 of them bad returns.', worth: true}
  'V24: patients pile up at -1, the end of its range': {code: false, right: true, why: '31 rows clipped at exactly -1, 29 of them bad returns.', worth: true}
  'V25: 0 is far commoner than the values near it': {code: true, right: true, why: '23 of 24 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V25: 0 looks filled in': {code: true, right: true, why: '23 of 24 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V25: 1 looks like a cap': {code: false, right: true, why: '57 rows clipped at exactly 1, 38 of them bad returns.', worth: true}
  'V25: patients pile up at -1, the end of its range': {code: false, right: true, why: '15 rows clipped at exactly -1, 14 of them bad returns.', worth: true}
  'V26: -1 looks like a cap': {code: false, right: true, why: '31 rows clipped at exactly -1, 28 of them bad returns.', worth: true}
  'V26: 0 is far commoner than the values near it': {code: true, right: true, why: '23 of 27 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V26: 0 looks filled in': {code: true, right: true, why: '23 of 27 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V26: 1 looks like a cap': {code: false, right: true, why: '17 rows clipped at exactly 1, 14 of them bad returns.', worth: true}
  'V26: patients pile up at -1, the end of its range': {code: false, right: true, why: '31 rows clipped at exactly -1, 28 of them bad returns.', worth: true}
  'V27: -1 lies apart from the other values': {code: false, right: true, why: '9 clipped rows, 8 bad; clear gap to next value, -0.83.', worth: true}
  'V28: -1 lies apart from the other values': {code: false, right: false, why: 'Tail runs on to -0.94; a clipped pile, not a separate value.', worth: false}
  'V28: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V28: 1 looks like a cap': {code: false, right: true, why: '29 rows clipped at exactly 1, 26 of them bad returns.', worth: true}
  'V29: -1 lies apart from the other values': {code: false, right: true, why: '22 clipped rows, 21 bad; clear gap to next value, -0.82.', worth: true}
  'V29: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V29: 0 looks filled in': {code: true, right: true, why: '30 of 30 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V29: 1 looks like a cap': {code: false, right: true, why: '57 rows clipped at exactly 1, 37 of them bad returns.', worth: true}
  'V30: -1 lies apart from the other values': {code: false, right: false, why: 'Tail runs on to -0.93; a clipped pile, not a separate value.', worth: false}
  'V30: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V30: 0 looks filled in': {code: true, right: true, why: '30 of 33 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V30: 1 looks like a cap': {code: false, right: true, why: '26 rows clipped at exactly 1, 21 of them bad returns.', worth: true}
  'V31: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V31: 0 is far commoner than the values near it': {code: true, right: true, why: '28 of 31 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V31: 0 looks filled in': {code: true, right: true, why: '28 of 31 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V31: 1 looks like a cap': {code: false, right: true, why: '58 rows clipped at exactly 1, 34 of them bad returns.', worth: true}
  'V31: patients pile up at -1, the end of its range': {code: false, right: true, why: '22 rows clipped at exactly -1, 21 of them bad returns.', worth: true}
  'V32: -1 lies apart from the other values': {code: false, right: false, why: 'Tail runs on to -0.94; a clipped pile, not a separate value.', worth: false}
  'V32: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V32: 0 is far commoner than the values near it': {code: true, right: true, why: '28 of 36 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V32: 0 looks filled in': {code: true, right: true, why: '28 of 36 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V32: 1 looks like a cap': {code: false, right: true, why: '28 rows clipped at exactly 1, 24 of them bad returns.', worth: true}
  'V33: 0 is far commoner than the values near it': {code: true, right: true, why: '47 of 48 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V33: 0 looks filled in': {code: true, right: true, why: '47 of 48 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V33: 1 looks like a cap': {code: false, right: true, why: '48 rows clipped at exactly 1, 28 of them bad returns.', worth: true}
  'V33: patients pile up at -1, the end of its range': {code: false, right: true, why: '12 rows clipped at exactly -1, 12 of them bad returns.', worth: true}
  'V34: 0 looks filled in': {code: true, right: true, why: '47 of 51 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V34: 1 looks like a cap': {code: false, right: true, why: '25 rows clipped at exactly 1, 21 of them bad returns.', worth: true}
  'V34: patients pile up at -1, the end of its range': {code: false, right: true, why: '15 rows clipped at exactly -1, 14 of them bad returns.', worth: true}
  'V3: -1 lies apart from the other values': {code: false, right: true, why: '15 clipped rows, 15 bad; clear gap to next value, -0.68.', worth: true}
  'V3: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V3: 0 looks filled in': {code: true, right: true, why: '25 of 25 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V3: 1 looks like a cap': {code: false, right: true, why: '95 rows clipped at exactly 1, 36 of them bad returns.', worth: true}
  'V4: -1 looks like a cap': {code: false, right: true, why: '24 rows clipped at exactly -1, 24 of them bad returns.', worth: true}
  'V4: 0 looks filled in': {code: true, right: true, why: '25 of 30 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V4: 1 looks like a cap': {code: false, right: true, why: '26 rows clipped at exactly 1, 23 of them bad returns.', worth: true}
  'V4: patients pile up at -1, the end of its range': {code: false, right: true, why: '24 rows clipped at exactly -1, 24 of them bad returns.', worth: true}
  'V5: -1 lies apart from the other values': {code: false, right: true, why: '16 clipped rows, 16 bad; clear gap to next value, -0.79.', worth: true}
  'V5: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V5: 0 looks filled in': {code: true, right: true, why: '38 of 38 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V5: 1 looks like a cap': {code: false, right: true, why: '96 rows clipped at exactly 1, 40 of them bad returns.', worth: true}
  'V6: -1 lies apart from the other values': {code: false, right: true, why: '23 clipped rows, 23 bad; clear gap to next value, -0.81.', worth: true}
  'V6: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V6: 0 looks filled in': {code: true, right: true, why: '38 of 46 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V6: 1 looks like a cap': {code: false, right: true, why: '26 rows clipped at exactly 1, 23 of them bad returns.', worth: true}
  'V7: -1 lies apart from the other values': {code: false, right: true, why: '13 clipped rows, 13 bad; clear gap to next value, -0.76.', worth: true}
  'V7: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V7: 0 looks filled in': {code: true, right: true, why: '35 of 37 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V7: 1 looks like a cap': {code: false, right: true, why: '71 rows clipped at exactly 1, 34 of them bad returns.', worth: true}
  'V8: -1 looks like a cap': {code: false, right: true, why: '24 rows clipped at exactly -1, 24 of them bad returns.', worth: true}
  'V8: 0 looks filled in': {code: true, right: true, why: '35 of 39 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V8: 1 looks like a cap': {code: false, right: true, why: '29 rows clipped at exactly 1, 23 of them bad returns.', worth: true}
  'V8: patients pile up at -1, the end of its range': {code: false, right: true, why: '24 rows clipped at exactly -1, 24 of them bad returns.', worth: true}
  'V9: -1 lies apart from the other values': {code: false, right: false, why: 'Tail runs on to -0.87; a clipped pile, not a separate value.', worth: false}
  'V9: -1 looks like a code for missing': {code: false, right: false, why: '-1 is the lower clipping limit, mirroring +1, not a missing code.', worth: false}
  'V9: 0 looks filled in': {code: true, right: true, why: '32 of 32 zeros blank both pulse components; inferred placeholder, undocumented.', worth: true}
  'V9: 1 looks like a cap': {code: false, right: true, why: '64 rows clipped at exactly 1, 30 of them bad returns.', worth: true}
cran/mlbench-Satellite.csv:
  ? The chance that classes is “vegetation stubble” is higher at higher values of x.9, but only among otherwise similar patients
  : {code: false, right: true, why: Sign flips after adjustment; ordinary among strongly correlated spectral bands., worth: false}
  x.1 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.10 gives the outcome away when it is 31 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.11 gives the outcome away when it is up to 130: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.12 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.13 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.14 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.15 gives the outcome away: {code: false, right: false, why: Honest spectral band that separates one class well; no leakage., worth: false}
  x.16 gives the outcome away when it is up to 137: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.17 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.18 alone predicts the outcome unusually well: {code: false, right: true, why: 'High AUROC is real, and expected of red reflectance for crops.', worth: false}
  x.18 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.19 gives the outcome away: {code: false, right: false, why: Honest spectral band that separates one class well; no leakage., worth: false}
  x.2 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.20 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.21 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.22 alone predicts the outcome unusually well: {code: false, right: true, why: 'High AUROC is real, and expected of red reflectance for crops.', worth: false}
  x.22 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.23 gives the outcome away when it is up to 130: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.24 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.25 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.26 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  'x.27: its effect depends on x.7': {code: false, right: true, why: 'Interaction is present, and ordinary for correlated neighbouring pixels.', worth: false}
  x.28 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.29 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.30 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  'x.31: its effect depends on x.7': {code: false, right: true, why: 'Interaction is present, and ordinary for correlated neighbouring pixels.', worth: false}
  'x.31: risk peaks, then falls below 106 (classes: grey soil)': {code: false, right: true, why: Grey soil does peak near there; classes ordinarily occupy reflectance bands., worth: false}
  x.32 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.33 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.34 gives the outcome away when it is 30 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.35 gives the outcome away when it is up to 130: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.36 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  'x.3: risk peaks, then falls above 108 (classes: grey soil)': {code: false, right: true, why: Grey soil does peak near there; classes ordinarily occupy reflectance bands., worth: false}
  x.4 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.5 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.6 alone predicts the outcome unusually well: {code: false, right: true, why: 'High AUROC is real, and expected of red reflectance for crops.', worth: false}
  x.6 gives the outcome away when it is 31 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  'x.7: risk peaks, then falls above 109 (classes: grey soil)': {code: false, right: true, why: Grey soil does peak near there; classes ordinarily occupy reflectance bands., worth: false}
  x.8 gives the outcome away when it is up to 139: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
  x.9 gives the outcome away when it is 44 and above: {code: false, right: false, why: Honest spectral predictor; the named range covers nearly all rows and reveals nothing., worth: false}
cran/msm-cav.csv:
  The outcome is very different when firstobs is 1: {code: false, right: true, why: Transplant rows are state 1 by definition; exclude them from modelling., worth: true}
  The outcome is very different when years is 0: {code: false, right: true, why: Time zero rows are all state 1 by construction; exclude them., worth: true}
  statemax being 1 gives the outcome away: {code: false, right: true, why: 'Derived from the outcome; all 1,958 such rows are state 1.', worth: true}
  statemax gives the outcome away when it is 1: {code: false, right: true, why: Running maximum includes the current state; 1 forces state 1., worth: true}
  'years: risk steps up at 2.3 (state: 4)': {code: false, right: false, why: 'No real risk step; between scheduled angiograms mostly deaths remain, so timing leaks.', worth: true}
cran/msm-psor.csv:
  The outcome is commoner at low values of months, as it would be for a time of follow-up: {code: false, right: false, why: 'Months is examination time; early mild disease is ordinary progression, not follow-up leakage.', worth: false}
cran/pammtools-patient.csv:
  Survdays being 30.1 gives the outcome away: {code: false, right: true, why: '30.1 marks exactly the 1,580 survivors.', worth: true}
  Survdays gives the outcome away when it is 30.1: {code: false, right: true, why: Every survivor and no death holds 30.1., worth: true}
  The outcome is commoner at low values of survhosp, as it would be for a time of follow-up: {code: false, right: true, why: Hospital survival time ends at death; it really is follow-up., worth: true}
  survhosp gives the outcome away when it is 30.1: {code: false, right: true, why: Reaching 30.1 means surviving follow-up; none of 529 died., worth: true}
  'survhosp: patients pile up at 30.1, the end of its range': {code: false, right: true, why: 529 stays are administratively cut off at 30.1., worth: true}
cran/pammtools-tumor.csv:
  The model exaggerates the differences between patients: {code: false, right: false, why: Not shown by rows; plain cross-validated logistic slope is 0.88. Concerns tool's model., worth: false}
cran/pec-cost.csv:
  'strokeScore: 58 looks like a cap': {code: false, right: false, why: '58 is the documented best score, a natural scale end.', worth: false}
  time being 3668 or less gives the outcome away: {code: false, right: true, why: All 404 deaths and just one survivor fall at or below it., worth: true}
  time gives the outcome away when it is up to 3668: {code: false, right: true, why: Follow-up time separates deaths from survivors almost perfectly., worth: true}
cran/relsurv-colrec.csv:
  'stage: 99 looks like a code for missing': {code: true, right: true, why: Documentation says 99 stands for unknown stage., worth: true}
  time being 5585 or less gives the outcome away: {code: false, right: true, why: Follow-up ends at death; 99.8% below the cut died., worth: true}
  time gives the outcome away when it is up to 5585: {code: false, right: true, why: Shorter follow-up almost always means death; leakage., worth: true}
cran/survey-apipop.csv:
  A weighted sum of api99 and growth gives the outcome away: {code: false, right: true, why: api99 plus growth equals api00 exactly., worth: true}
  'acs.46: a few values lie far below all the others': {code: false, right: true, why: Class size 3 stands far below the rest; 12 is only marginal., worth: true}
  api99 gives the outcome away: {code: false, right: false, why: Previous year's score is an honest predictor., worth: false}
  'col.grad: 100 lies apart from the other values': {code: false, right: true, why: '24 schools, next value 86; all rest on almost no responses.', worth: true}
  'full: 100 looks like a cap': {code: false, right: false, why: '100% is a natural limit, not censoring.', worth: false}
  'full: patients pile up at 100, the end of its range': {code: false, right: true, why: 'True pile, but fully qualified staff is an ordinary percentage ceiling.', worth: false}
  'hsg: patients pile up at 100, the end of its range': {code: false, right: true, why: 18 schools against single neighbours; 17 have a zero response rate., worth: true}
  'some.col: 0 looks like a code for missing': {code: true, right: true, why: '178 of 315 zeros are schools with all education shares zero, meaning unknown.', worth: true}
  'some.col: 100 lies apart from the other values': {code: false, right: true, why: 'Eight schools, next value 80; all have a zero parental response rate.', worth: true}
  target alone predicts the outcome unusually well: {code: false, right: true, why: 'True, but it merely restates last year''s score, known beforehand.', worth: false}
  target gives the outcome away: {code: false, right: false, why: 'Target is computed from last year''s score, not from the outcome.', worth: false}
dslabs::brca:
  The model exaggerates the differences between patients: {code: false, right: true, why: Reported slope 0.42 shows overconfidence (model itself not checkable), worth: true}
  'x.area_mean: the chance that y is “M” steps down at 585.5': {code: false, right: false, why: Malignancy rises with area; step down is a model artefact, worth: false}
  x.area_worst gives the outcome away when it is up to 888.3: {code: false, right: false, why: 'Honest strong predictor, not a leak', worth: false}
  x.concave_pts_mean gives the outcome away: {code: false, right: false, why: 'Honest strong predictor, not a leak', worth: false}
  'x.concave_pts_se: 0 looks like a code for missing': {code: false, right: false, why: 'True zero: nuclei without concavities', worth: false}
  x.concave_pts_worst gives the outcome away when it is 0.1466 and above: {code: false, right: false, why: 'Honest strong predictor, not a leak', worth: false}
  'x.concavity_se: 0 looks like a code for missing': {code: false, right: false, why: 'True zero: nuclei without concavities', worth: false}
  'x.concavity_worst: the chance that y is “M” steps up at 0.2079': {code: false, right: true, why: 'Data do jump there, 3% to 36%; honest predictor, no fault', worth: false}
  'x.fractal_dim_se: the chance that y is “M” steps down at 0.003225': {code: false, right: false, why: Model artefact; observed rate rises there, worth: false}
  x.perimeter_mean gives the outcome away: {code: false, right: false, why: 'Honest strong predictor, not a leak', worth: false}
  x.perimeter_worst gives the outcome away when it is up to 113.7: {code: false, right: false, why: 'Honest strong predictor, not a leak', worth: false}
  x.radius_worst gives the outcome away when it is up to 16.99: {code: false, right: false, why: 'Honest strong predictor, not a leak', worth: false}
  'x.texture_worst: the chance that y is “M” steps up at 20.23': {code: false, right: false, why: Model artefact; outcomes show only a gradual rise, worth: false}
  'x.texture_worst: the chance that y is “M” steps up at 25.41': {code: false, right: false, why: Model artefact; outcomes show no step, worth: false}
mediation::jobs:
  'job_seek: 5 looks like a cap': {code: false, right: false, why: 'natural top of a 1-5 scale, not a cap', worth: false}
  'job_seek: patients pile up at 5, the end of its range': {code: false, right: true, why: 'true, but the ordinary top of a rating scale', worth: false}
medicaldata::blood_storage:
  Censor gives the outcome away: {code: false, right: true, why: Censor is one minus the outcome, worth: true}
  Risk is lower when TimeToRecurrence is 64.96 or more: {code: false, right: true, why: time to the outcome used as a predictor; drop it, worth: true}
mi::CHAIN:
  Average log_virus is lower when damage is 5 or more: {code: false, right: true, why: 'true, but higher CD4 ordinarily goes with lower viral load', worth: false}
mi::nlsyV:
  'income: a few values lie far above all the others': {code: false, right: true, why: 'three identical incomes ten times the next, from top-coding', worth: true}
mlmRev::Chem97:
  'gcsescore: 8 lies apart from the other values': {code: false, right: false, why: 'natural top score, adjoining 7.9; not apart', worth: false}
mlmRev::Contraception:
  The chance of “use” is higher when urban is “yes”, and this effect is stronger when district is under 18: {code: false, right: true, why: 'Holds in the data, but splits arbitrary district codes; ordinary variation', worth: false}
  'age: the chance of “use” peaks near -0.5, and is lower above that': {code: false, right: true, why: 'Use really peaks near mean age; ordinary, expected pattern', worth: false}
  'district: its effect depends on urban': {code: false, right: true, why: 'Urban-rural gap does vary by district; ordinary, not a fault', worth: false}
  'district: risk peaks, then falls above 45': {code: false, right: false, why: District numbers are arbitrary labels; peak and fall are not real, worth: false}
mlmRev::ScotsSec:
  'primary: the outcome steps up at 142': {code: false, right: false, why: 'School identifiers; two good schools, not a step on a scale.', worth: false}
  'verbal: -30 looks like a cap': {code: false, right: true, why: 'Real clipping at the lower end, though floor is the better word.', worth: true}
  'verbal: -30 looks like a floor': {code: false, right: true, why: 67 pupils at -30 against 13-18 nearby; scores were clipped., worth: true}
mlmRev::bdf:
  Average langPOST is higher when aritPOST is 21 or more: {code: false, right: true, why: 'true, but test scores ordinarily go together', worth: false}
modeldata::Sacramento:
  Average price is lower at higher values of beds, but only among otherwise similar patients: {code: false, right: true, why: 'true, but the textbook bedroom effect at fixed floor area', worth: false}
modeldata::car_prices:
  Average Price is higher when Cylinder is 6 or more, and this effect is weaker when Doors is 4: {code: false, right: true, why: 'true, but an ordinary interaction from the model mix', worth: false}
  'Cylinder: its effect depends on Doors': {code: false, right: true, why: 'true, but an ordinary interaction from the model mix', worth: false}
  'Doors: its effect depends on Saab': {code: false, right: true, why: holds after adjustment; two-door Saabs are simply convertibles, worth: false}
  'Doors: its effect on average Price is different when Saab is 1': {code: false, right: true, why: 'true, but two-door Saabs are simply convertibles', worth: false}
modeldata::check_times:
  Average check_time is higher when imports is 2 or more, and this effect is stronger when src_size is 0.001 or more: {code: false, right: true, why: 'True; ordinary multiplicative effect, no fault', worth: false}
  Average check_time is higher when suggests is 1 or more, and this effect is stronger when src_count is 3 or more: {code: false, right: true, why: True; ordinary compounding of compile and check costs, worth: false}
  'data_size: 0 looks like a code for missing': {code: false, right: false, why: 'True zero: no data files', worth: false}
  'doc_size: 0 looks like a code for missing': {code: false, right: false, why: 'True zero: no vignettes', worth: false}
  'imports: its effect depends on src_size': {code: false, right: true, why: 'Real in seconds; vanishes on log scale, expected', worth: false}
  'src_count: its effect depends on suggests': {code: false, right: true, why: Real in seconds; ordinary multiplicative run times, worth: false}
  'testthat_size: 0 looks like a code for missing': {code: false, right: false, why: 'True zero: no testthat files', worth: false}
modeldata::hotel_rates:
  ? Average avg_price_per_room is higher when agent is “devin_rivera_borrego”, and this effect is stronger when arrival_date_num is under 2016.693, or 2017.475 or more
  : {code: false, right: true, why: true; ordinary agent premium in summer, worth: false}
  ? Average avg_price_per_room is higher when historical_adr is 100 or more, and this effect is weaker when market_segment is “offline_travel_agent”
  : {code: false, right: true, why: 'true; offline agents'' rates are less seasonal, ordinary', worth: false}
  ? Average avg_price_per_room is higher when historical_adr is 73 or more, and this effect is weaker when lead_time is 2 or less, or 200 to 499
  : {code: false, right: true, why: 'true, but an ordinary interaction of season and lead time', worth: false}
  ? Average avg_price_per_room is higher when meal is “no_meal_package”; this direction appears only once historical_adr is allowed for
  : {code: false, right: true, why: 'true, but ordinary seasonal confounding of a small category', worth: false}
  Average avg_price_per_room is higher when near_new_years is 1, and this effect is stronger when agent is “not_applicable”: {code: false, right: true, why: true; ordinary New Year pricing of direct bookings, worth: false}
  ? Average avg_price_per_room is higher when near_new_years is 1, and this effect is stronger when meal is “breakfast_and_one_other_meal”
  : {code: false, right: true, why: true; ordinary New Year dinner packages, worth: false}
  ? Average avg_price_per_room is lower when customer_type is “contract”, and this effect is stronger when historical_adr is 140 or more
  : {code: false, right: true, why: 'true; contract rates rise less in high season, ordinary', worth: false}
  The model overestimates average avg_price_per_room when agent is one of 7 of its values: {code: false, right: true, why: 'plausible small misfit for rare, unnamed agents', worth: false}
  'agent: its effect depends on arrival_date_num': {code: false, right: true, why: true; ordinary agent premium in summer, worth: false}
  'agent: its effect depends on near_new_years': {code: false, right: true, why: true; ordinary New Year pricing of direct bookings, worth: false}
  'arrival_date_num: 2017 stands apart from the values near it': {code: false, right: false, why: 'the spike is 30-31 December, not exactly 2017', worth: false}
  'arrival_date_num: the outcome peaks, then falls below 2020': {code: false, right: false, why: data end in August 2017; no peak near 2020, worth: false}
  'arrival_date_num: the outcome steps down at 2018': {code: false, right: false, why: no data near 2018; late August decline is gradual, worth: false}
  country matters less than the model assumes: {code: false, right: false, why: 36 selected rows do not show that country is overweighted, worth: false}
  'customer_type: its effect depends on historical_adr': {code: false, right: true, why: 'true; contract rates rise less in high season, ordinary', worth: false}
  'historical_adr: 70.6 stands apart from the values near it': {code: false, right: true, why: 'true, but just one March day among dearer May days', worth: false}
  'historical_adr: 74.79 stands apart from the values near it': {code: false, right: false, why: 'one day''s mean, within the scatter of neighbouring values', worth: false}
  'historical_adr: its effect depends on lead_time': {code: false, right: true, why: 'true, but an ordinary interaction of season and lead time', worth: false}
  'historical_adr: its effect depends on market_segment': {code: false, right: true, why: 'true; offline agents'' rates are less seasonal, ordinary', worth: false}
  'lead_time: average avg_price_per_room steps up at 350': {code: false, right: true, why: 'adjusted rise exists, though overstated; a few group bookings', worth: false}
  'lead_time: the outcome steps up at 350': {code: false, right: true, why: 'adjusted rise exists, but rests on a few group bookings', worth: false}
  'meal: its effect depends on near_new_years': {code: false, right: true, why: true; ordinary New Year dinner packages, worth: false}
mosaicData::HELPmiss:
  The chance of “link” is lower when daysanysub is missing: {code: false, right: true, why: 'real; blank reflects later follow-up, unknown at baseline', worth: true}
  dayslink being 272 or less gives the outcome away: {code: false, right: true, why: time to the outcome itself, worth: true}
  'dayslink: 365 is far commoner than the values near it': {code: false, right: true, why: 'true, but ordinary end of one-year follow-up', worth: false}
mosaicData::TenMileRace:
  time alone predicts the outcome unusually well: {code: false, right: true, why: 'True, and points at the real gun-time leak', worth: true}
  time gives the outcome away: {code: false, right: true, why: Gun time is the outcome plus start delay, worth: true}
mstate::aidssi2:
  Risk is higher when ccr5 is “WM”: {code: false, right: false, why: 'rows show the opposite: WM 35% died, WW 60%', worth: false}
  Risk is lower when age.inf is 46.09 or more: {code: false, right: false, why: noise from 27 men; 48% died against 55%, worth: false}
  Risk is lower when si.time is 12.59 or more: {code: false, right: true, why: longest follow-up times belong to survivors; leaks the outcome, worth: true}
  aids.stat being 0 gives the outcome away: {code: false, right: true, why: nobody without AIDS is recorded dead; follow-up leak, worth: true}
  aids.stat gives the outcome away when it is 0: {code: false, right: true, why: nobody without AIDS is recorded dead; follow-up leak, worth: true}
  aids.time minus si.time being 0 gives the outcome away: {code: false, right: true, why: 'equal times mean censored without AIDS; none died, real leak', worth: true}
  aids.time minus si.time gives the outcome away when it is 0: {code: false, right: true, why: 'equal times mean censored without AIDS; none died, real leak', worth: true}
  death.time minus aids.time being 0 gives the outcome away: {code: false, right: true, why: equal times mean censored alive; real follow-up leak, worth: true}
  death.time minus aids.time gives the outcome away when it is 0: {code: false, right: true, why: equal times mean censored alive; real follow-up leak, worth: true}
  'entry.time: 0 lies apart from the other values': {code: false, right: true, why: 'true, but documented: zero means infected during follow-up', worth: false}
  'entry.time: 0 looks like a code for missing': {code: false, right: false, why: 'zero is real: infected while already in the cohort', worth: false}
  'si.stat: its effect depends on si.time': {code: false, right: true, why: true; expected interplay of event flag and its time, worth: false}
  'si.stat: its effect on risk is reversed when si.time is 7 or more': {code: false, right: false, why: 'effect merely vanishes, 43% against 44%; reversal is adjustment artefact', worth: false}
mstate::ebmt4:
  The chance of “srv.s” is higher when rel is 773 or less: {code: false, right: true, why: mostly equals survival time; leaks the outcome, worth: true}
  The chance of “srv.s” is higher when rel.s is 1: {code: false, right: true, why: 'relapse is observed during follow-up, not at transplant', worth: true}
  The chance of “srv.s” is higher when srv is 898 or less: {code: false, right: true, why: time to death or censoring is part of the outcome, worth: true}
  The chance of “srv.s” is lower when ae is 536.5 or more: {code: false, right: true, why: without the event it equals survival time; leak, worth: true}
  The chance of “srv.s” is lower when rec is 251 or more: {code: false, right: true, why: without recovery it equals survival time; leak, worth: true}
  The chance of “srv.s” is lower when recae is 350 or more: {code: false, right: true, why: follow-up time ended by death leaks the outcome, worth: true}
  'recae.s: its effect depends on year': {code: false, right: false, why: no raw interaction; adjusting for follow-up gave the opposite sign, worth: false}
  'recae: the chance of “srv.s” peaks near 350, and is lower above that': {code: false, right: true, why: 'peak is there; ordinary follow-up shape, leak not named', worth: false}
  rel gives the outcome away: {code: false, right: true, why: mostly the time to death or censoring, worth: true}
  srv gives the outcome away: {code: false, right: true, why: time to death or censoring, worth: true}
openintro::births14:
  Average weight is lower when lowbirthweight is “low”: {code: false, right: true, why: column is the outcome cut in two; drop it, worth: true}
openintro::gss2010:
  'hrs1: patients pile up at 89, the end of its range': {code: false, right: true, why: Twelve at 89 against five in 81-88; a top code, worth: true}
  'mntlhlth: patients pile up at 30, the end of its range': {code: false, right: true, why: 'True, but thirty days is the question''s natural limit', worth: false}
openintro::ncbirths:
  'gained: 0 looks like a code for missing': {code: false, right: false, why: Zero is no gain or floored loss; missing values are blank, worth: false}
  'gained: patients pile up at 0, the end of its range': {code: false, right: true, why: 28 at zero against 3 nearby; weight losses probably floored, worth: true}
  lowbirthweight gives the outcome away: {code: false, right: true, why: It is the outcome cut at 5.5 pounds, worth: true}
openintro::nycflights:
  Average arr_delay is lower at higher values of dep_time, but only among otherwise similar patients: {code: false, right: true, why: 'Sign reverses, but only as arithmetic from holding arrival time fixed.', worth: false}
  The model underestimates average arr_delay when flight is one of 31 of its values: {code: false, right: true, why: 'Flight-level residuals exceed chance, but are ordinary schedule differences.', worth: false}
  'air_time: its effect on average arr_delay is stronger when arr_time is 500 to 899': {code: false, right: false, why: 'Per-minute slope is about equal, slightly weaker for early arrivals.', worth: false}
  'arr_time: 500 or less is a separate group of values': {code: false, right: true, why: 'After-midnight arrivals form a separate, very late group; leak.', worth: true}
  'arr_time: its effect depends on dep_time': {code: false, right: true, why: Actual clock times wrap at midnight and jointly reveal long delays., worth: true}
  'arr_time: the outcome steps down at 500': {code: false, right: true, why: Overnight late arrivals give way to morning flights around 500-600; leak., worth: true}
  'dep_time: its effect on average arr_delay is different when minute is 32 or more': {code: false, right: false, why: Interaction vanishes after adjustment; minute is merely part of dep_time., worth: false}
  'dep_time: the outcome falls with higher values, only after adjustment': {code: false, right: true, why: 'Reversal reproduces, but is arithmetic from holding arrival time fixed.', worth: false}
  dest matters more than the model assumes: {code: false, right: true, why: 'Destination effects remain, but this is a small, ordinary route misfit.', worth: false}
  'distance: 1576 stands apart from the values near it': {code: false, right: false, why: Raw delay is ordinary; adjusted excess shared with nearby Caribbean routes., worth: false}
openintro::smoking:
  amt_weekdays and 2 more columns being missing gives the outcome away: {code: false, right: true, why: 'asked only of smokers, so blanks leak the outcome', worth: true}
  amt_weekdays gives the outcome away when it is missing: {code: false, right: true, why: 'asked only of smokers, so blanks leak the outcome', worth: true}
  amt_weekends gives the outcome away when it is missing: {code: false, right: true, why: 'asked only of smokers, so blanks leak the outcome', worth: true}
  type gives the outcome away when it is missing: {code: false, right: true, why: 'asked only of smokers, so blanks leak the outcome', worth: true}
stevedata::Dee04:
  The model understates the differences between patients: {code: false, right: true, why: Reported slope clearly above 1; recalibrate (model itself not checkable), worth: true}
  'distance: 35 looks like a cap': {code: false, right: false, why: 35 is ordinary rounding; 25 and 30 are commoner, worth: false}
stevedata::anes_vote84:
  The chance of “vote” is lower when age is missing: {code: false, right: true, why: 27% against 84% voted; missingness probably leaks from voter records, worth: true}
  'age: risk is lower when it is missing': {code: false, right: true, why: 27% against 84% voted; missingness probably leaks from voter records, worth: true}
stevedata::gss_spending:
  Average sumnatsoc is higher when sumnat is 7 or more: {code: false, right: true, why: sumnat contains the outcome; drop it, worth: true}
  Average sumnatsoc is lower when natchld is missing: {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  Average sumnatsoc is lower when natdrug is missing: {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  Average sumnatsoc is lower when nateduc is missing: {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  Average sumnatsoc is lower when natenvir is missing: {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  Average sumnatsoc is lower when natheal is missing: {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  Average sumnatsoc is lower when natsoc is missing: {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  'age: 89 looks like a cap': {code: false, right: true, why: the survey top-codes age at 89, worth: true}
  'natchld: -1 lies apart from the other values': {code: false, right: false, why: 'ordinary adjacent level of a three-point scale, not apart', worth: false}
  'natdrug: the outcome is lower when it is missing': {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  'nateduc: the outcome is lower when it is missing': {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  'natenrgy: -1 lies apart from the other values': {code: false, right: false, why: 'ordinary adjacent level of a three-point scale, not apart', worth: false}
  'natenvir: the outcome is lower when it is missing': {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  'natheal: the outcome is lower when it is missing': {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
  'natmass: -1 lies apart from the other values': {code: false, right: false, why: 'ordinary adjacent level of a three-point scale, not apart', worth: false}
  'natpark: -1 lies apart from the other values': {code: false, right: false, why: 'ordinary adjacent level of a three-point scale, not apart', worth: false}
  'natsci: -1 lies apart from the other values': {code: false, right: false, why: 'ordinary adjacent level of a three-point scale, not apart', worth: false}
  'natsoc: -1 lies apart from the other values': {code: false, right: false, why: 'ordinary adjacent level of a three-point scale, not apart', worth: false}
  'natsoc: the outcome is lower when it is missing': {code: false, right: true, why: 'blank answers count as zero in the sum, biasing the outcome', worth: true}
stevedata::nesarc_drinkspd:
  'marital: patients pile up at 6, the end of its range': {code: false, right: false, why: '6 is the never-married category, not a pile-up', worth: false}
  's2aq8b: 99 looks like a code for missing': {code: true, right: true, why: documented code for don't know, worth: true}
stevedata::voteincome:
  'age: patients pile up at 85, the end of its range': {code: false, right: true, why: 22 at 85 against 4-10 below; age is top-coded., worth: true}
survival::bladder1:
  Average recur is lower when rsize is missing: {code: false, right: true, why: 'Size is recorded only at recurrences, so its absence leaks', worth: true}
  'rsize: the outcome is lower when it is missing': {code: false, right: true, why: 'Size is recorded only at recurrences, so its absence leaks', worth: true}
survival::cgd:
  tstop looks like a time of follow-up, and the outcome comes mostly with its low values: {code: false, right: true, why: 'Interval ends at the infection, so low tstop leaks the outcome.', worth: true}
survival::myeloma:
  Risk is lower when entry is 10 or more, and this effect is weaker when futime is 700 or more: {code: false, right: true, why: referred patients with short follow-up rarely recorded dead; check ascertainment, worth: true}
  Risk is lower when entry is 106 or more: {code: false, right: true, why: large real gap points to delayed entry or unequal follow-up, worth: true}
  'entry: its effect depends on futime': {code: false, right: true, why: 'interaction is there, but gives nothing to act on', worth: false}
  'futime: its effect depends on year': {code: false, right: true, why: 'true, ordinary result of censoring late entrants', worth: false}
  'futime: its effect on risk is reversed when year is 92 or more': {code: false, right: true, why: 'modest adjusted reversal, ordinary result of censoring late entrants', worth: false}
  'futime: risk peaks near 612, and is lower above that': {code: false, right: true, why: 'hump exists within years; ordinary follow-up pattern, leak not named', worth: false}
  'futime: risk peaks, then falls above 612': {code: false, right: true, why: 'hump exists within years; ordinary follow-up pattern, leak not named', worth: false}
  'year: risk steps down at 80': {code: false, right: false, why: 'steady decline over the years, no distinct step at 80', worth: false}
texmex::liver:
  'AST.B: the outcome falls with higher values, only after adjustment': {code: false, right: true, why: real reversal from adjusting for post-treatment AST; distrust the curve, worth: true}
  Average ALT.M is higher when AST.M is 18 or more: {code: false, right: true, why: sister enzyme measured with the outcome; drop it, worth: true}
  Average ALT.M is lower at higher values of AST.B, but only among otherwise similar patients: {code: false, right: true, why: real reversal from adjusting for post-treatment AST; distrust the curve, worth: true}
wooldridge::alcohol:
  'agesq: its effect depends on educ': {code: false, right: true, why: 'true, but an ordinary age and education interaction', worth: false}
  'agesq: its effect on the chance of “abuse” is stronger when educ is 15 or more': {code: false, right: true, why: 'true, but an ordinary age and education interaction', worth: false}
  'beertax: 2.37 looks like a cap': {code: false, right: false, why: 'highest state tax, not a cap', worth: false}
  'beertaxsq: 2.074 lies apart from the other values': {code: false, right: true, why: 'isolated value, but just one state''s real tax squared', worth: false}
  'cigtax: 38 looks like a cap': {code: false, right: false, why: 'highest state tax, not a cap', worth: false}
  'cigtaxsq: 1444 looks like a cap': {code: false, right: false, why: 'square of the highest state tax, not a cap', worth: false}
  'ethanolsq: some values lie far above all the others': {code: false, right: true, why: 'true, but real values of two high-consumption states', worth: false}
wooldridge::bwght:
  bwghtlbs gives the outcome away: {code: false, right: true, why: the outcome in pounds, worth: true}
  'cigtax: patients pile up at 38, the end of its range': {code: false, right: false, why: a state's tax rate; many other values are commoner, worth: false}
  'faminc: 65 looks like a cap': {code: false, right: true, why: open top income band given one value, worth: true}
  lbwght gives the outcome away: {code: false, right: true, why: log of the outcome, worth: true}
  'lfaminc: -0.6931 looks like a code for missing': {code: false, right: false, why: 'log of the lowest income band, not missing', worth: false}
  'lfaminc: 4.174 looks like a cap': {code: false, right: true, why: log of the top-coded income band, worth: true}
wooldridge::cps78_85:
  'y85educ: 0 looks like a code for missing': {code: false, right: false, why: Structural zero of an interaction term for 1978 rows, worth: false}
wooldridge::fertil1:
  'y74educ: 0 looks like a code for missing': {code: false, right: false, why: true zero of schooling times a year indicator, worth: false}
  'y74educ: 12 looks filled in': {code: false, right: false, why: 'twelve years is finishing high school, not filled in', worth: false}
  'y76educ: 0 looks like a code for missing': {code: false, right: false, why: true zero of schooling times a year indicator, worth: false}
  'y76educ: 12 looks filled in': {code: false, right: false, why: 'twelve years is finishing high school, not filled in', worth: false}
  'y78educ: 12 looks filled in': {code: false, right: false, why: 'twelve years is finishing high school, not filled in', worth: false}
  'y82educ: 0 looks like a code for missing': {code: false, right: false, why: true zero of schooling times a year indicator, worth: false}
  'y84educ: 0 looks like a code for missing': {code: false, right: false, why: true zero of schooling times a year indicator, worth: false}
wooldridge::k401ksubs:
  'agesq: its effect depends on pira': {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  'agesq: its effect on average nettfa is stronger when pira is 1': {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  'incsq: its effect depends on pira': {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
  'incsq: its effect on average nettfa is stronger when pira is 1': {code: false, right: true, why: 'true, but an ordinary interaction', worth: false}
wooldridge::labsup:
  The chance of “worked” is higher when educ is 11 or more but not 12, and this effect is stronger when black is 1: {code: false, right: true, why: Holds despite odd grouping; ordinary education-by-race interaction, worth: false}
  The outcome is very different when faminc minus nonmomi is 0: {code: false, right: true, why: Difference is her earnings; real hidden leak, worth: true}
  The outcome is very different when hours is 17 or less: {code: false, right: true, why: True and exposes the hours leak; real boundary is 0, worth: true}
  'black: its effect depends on educ': {code: false, right: true, why: Real but ordinary education-by-race interaction, worth: false}
  'educ: 12 looks filled in': {code: false, right: false, why: 'Twelve years is finishing high school, not imputation', worth: false}
  'educ: 13 stands apart from the values near it': {code: false, right: false, why: '13 matches 14 (72%, 71%); a plateau, not a spike', worth: false}
  'educ: risk steps up at 12': {code: false, right: true, why: Modest real step at high-school diploma; expected, worth: false}
  faminc gives the outcome away when it is 23.1: {code: false, right: true, why: 1 of 198 worked; round totals betray no maternal earnings, worth: true}
  'faminc: 157.4 looks like a cap': {code: false, right: true, why: Real census top code, worth: true}
  'faminc: some values lie below 0, where the others end': {code: false, right: true, why: '21 negatives exist; plausible business losses, negligible', worth: false}
  hours gives the outcome away when it is up to 17: {code: false, right: true, why: 'Real leak, though the true boundary is 0, not 17', worth: true}
  'hours: 40 is far commoner than the values near it': {code: false, right: true, why: Standard working week, worth: false}
  labinc and weeks being 0 gives the outcome away: {code: false, right: true, why: Both are zero for non-workers; real leak, worth: true}
  labinc gives the outcome away when it is 0: {code: false, right: true, why: Zero earnings means not working; real leak, worth: true}
  'nonmomi: 157.4 looks like a cap': {code: false, right: true, why: 'Real top code, with a distorted work rate', worth: true}
  'nonmomi: 23.1 stands apart from the values near it': {code: false, right: false, why: '60% worked, like neighbours; artefact of adjusting for faminc', worth: false}
  'nonmomi: risk peaks, then falls below 17.5': {code: false, right: false, why: No peak at 17.5; rate is highest near 35, worth: false}
  'nonmomi: some values lie below 0, where the others end': {code: false, right: true, why: '33 negatives exist; plausible losses, no outcome difference', worth: false}
  'nonmomi: the chance of “worked” peaks near 17.2, and is lower below that': {code: false, right: false, why: Work rate keeps rising to about 35; no peak at 17, worth: false}
  weeks gives the outcome away when it is up to 8: {code: false, right: true, why: 'Real leak, though the true boundary is 0, not 8', worth: true}
