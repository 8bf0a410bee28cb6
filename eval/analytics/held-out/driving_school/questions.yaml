# Model-labelled.
today: 2026-09-16
questions:
- kind: plain
  question: how many learners are active right now
  sql: SELECT COUNT(*) FROM learners WHERE status='active'
- kind: plain
  question: automatic cars without a dashcam
  sql: SELECT registration FROM vehicles WHERE transmission='automatic' AND has_dashcam=0
  alternatives:
  - SELECT vehicle_id FROM vehicles WHERE transmission='automatic' AND has_dashcam=0
- kind: plain
  question: pupils we have no phone number for, how many
  sql: SELECT COUNT(*) FROM learners WHERE phone IS NULL
- kind: plain
  question: Which instructors have left us?
  sql: SELECT first_name,last_name FROM instructors WHERE left_on IS NOT NULL
- kind: plain
  question: when did priya nandra start
  sql: SELECT hired_on FROM instructors WHERE first_name='Priya' AND last_name='Nandra'
- kind: plain
  question: number of practicals failed with more than 12 minors
  sql: SELECT COUNT(*) FROM driving_tests WHERE test_type='practical' AND result='fail' AND minor_faults>12
- kind: plain
  question: total refunded to lerners
  sql: SELECT SUM(amount) FROM payments WHERE is_refunded=1
- kind: period
  question: lessons completed last week
  sql: SELECT COUNT(*) FROM lessons WHERE status='completed' AND starts_at>='2026-09-07' AND starts_at<'2026-09-14'
- kind: period
  question: takings ytd
  sql: SELECT SUM(amount) FROM payments WHERE paid_on>='2026-01-01' AND paid_on<='2026-09-16'
  alternatives:
  - SELECT SUM(amount) FROM payments WHERE paid_on>='2026-01-01' AND paid_on<='2026-09-16' AND is_refunded=0
- kind: period
  question: new sign ups in H2 2025
  sql: SELECT COUNT(*) FROM learners WHERE registered_on>='2025-07-01' AND registered_on<'2026-01-01'
- kind: period
  question: how many lessons are in the diary for next week
  sql: SELECT COUNT(*) FROM lessons WHERE starts_at>='2026-09-21' AND starts_at<'2026-09-28' AND status='scheduled'
  alternatives:
  - SELECT COUNT(*) FROM lessons WHERE starts_at>='2026-09-21' AND starts_at<'2026-09-28'
- kind: period
  question: How many people have passed their practical since 1 April?
  sql: SELECT COUNT(DISTINCT learner_id) FROM driving_tests WHERE test_type='practical' AND result='pass' AND test_date>='2026-04-01'
- kind: period
  question: km driven in the past 30 days
  sql: SELECT SUM(distance_km) FROM lessons WHERE starts_at>='2026-08-17' AND starts_at<'2026-09-17'
  alternatives:
  - SELECT SUM(distance_km) FROM lessons WHERE starts_at>='2026-08-18' AND starts_at<'2026-09-17'
- kind: period
  question: cancelled lessons betwen 15 dec and 10 jan
  sql: SELECT COUNT(*) FROM lessons WHERE status='cancelled' AND starts_at>='2025-12-15' AND starts_at<'2026-01-11'
- kind: grain
  question: monthly registrations 2025
  sql: SELECT date(registered_on,'start of month'),COUNT(*) FROM learners WHERE registered_on>='2025-01-01' AND registered_on<'2026-01-01' GROUP BY 1
- kind: grain
  question: completed lessons by day of the week
  sql: SELECT CASE strftime('%w',starts_at) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END,COUNT(*) FROM lessons WHERE status='completed' GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w',starts_at) AS INTEGER),COUNT(*) FROM lessons WHERE status='completed' GROUP BY 1
- kind: grain
  question: no-shows by start hour
  sql: SELECT CAST(strftime('%H',starts_at) AS INTEGER),COUNT(*) FROM lessons WHERE status='no_show' GROUP BY 1
- kind: grain
  question: theory passes each quarter
  sql: SELECT date(test_date,'start of month','-'||((strftime('%m',test_date)-1)%3)||' months'),COUNT(*) FROM driving_tests WHERE test_type='theory' AND result='pass' GROUP BY 1
- kind: grain
  question: show me lessons delivered week by week last quarter
  sql: SELECT date(starts_at,'weekday 0','-6 days'),COUNT(*) FROM lessons WHERE status='completed' AND starts_at>='2026-04-01' AND starts_at<'2026-07-01' GROUP BY 1
- kind: breakdown
  question: where do our learners hear about us, with numbers
  sql: SELECT lead_source,COUNT(*) FROM learners GROUP BY 1
  alternatives:
  - SELECT lead_source,COUNT(*) FROM learners WHERE lead_source IS NOT NULL GROUP BY 1
- kind: breakdown
  question: fleet count per branch, manual vs automatic
  sql: SELECT b.name,v.transmission,COUNT(*) FROM vehicles v JOIN branches b USING (branch_id) GROUP BY b.branch_id,2
  alternatives:
  - SELECT b.name,SUM(v.transmission='manual'),SUM(v.transmission='automatic') FROM vehicles v JOIN branches b USING (branch_id) GROUP BY b.branch_id
- kind: breakdown
  question: avg rating and number of completed lessons for each lesson type
  sql: SELECT t.name,AVG(l.learner_rating),COUNT(l.lesson_id) FROM lesson_types t JOIN lessons l ON l.lesson_type_id=t.lesson_type_id AND l.status='completed' GROUP BY t.lesson_type_id
  alternatives:
  - SELECT t.name,AVG(l.learner_rating),COUNT(l.lesson_id) FROM lesson_types t LEFT JOIN lessons l ON l.lesson_type_id=t.lesson_type_id AND l.status='completed' GROUP BY t.lesson_type_id
- kind: breakdown
  question: payments received by region last year
  sql: SELECT b.region,SUM(p.amount) FROM payments p JOIN learners l USING (learner_id) JOIN branches b USING (branch_id) WHERE p.paid_on>='2025-01-01' AND p.paid_on<'2026-01-01' GROUP BY 1
  alternatives:
  - SELECT b.region,SUM(p.amount) FROM payments p JOIN learners l USING (learner_id) JOIN branches b USING (branch_id) WHERE p.paid_on>='2025-01-01' AND p.paid_on<'2026-01-01' AND p.is_refunded=0 GROUP BY 1
- kind: breakdown
  question: average minors per test center
  sql: SELECT test_centre,AVG(minor_faults) FROM driving_tests GROUP BY 1
- kind: computed
  question: hours taught in august
  sql: SELECT SUM(duration_minutes)/60.0 FROM lessons WHERE status='completed' AND starts_at>='2026-08-01' AND starts_at<'2026-09-01'
- kind: computed
  question: what have we spent on tyres
  sql: SELECT SUM(quantity*unit_cost) FROM service_job_lines WHERE item='Tyre'
- kind: computed
  question: lesson fees minus instructor pay on completed lessons this year
  sql: SELECT SUM((l.hourly_rate-i.hourly_pay)*l.duration_minutes/60.0) FROM lessons l JOIN instructors i USING (instructor_id) WHERE l.status='completed' AND l.starts_at>='2026-01-01' AND l.starts_at<'2027-01-01'
- kind: computed
  question: On average, how many lessons did the learners who passed take?
  sql: SELECT AVG(lesson_count) FROM (SELECT COUNT(*) lesson_count FROM lessons s JOIN learners l USING (learner_id) WHERE l.status='passed' AND s.status='completed' GROUP BY learner_id)
  alternatives:
  - SELECT AVG(lesson_count) FROM (SELECT COUNT(*) lesson_count FROM lessons s JOIN learners l USING (learner_id) WHERE l.status='passed' GROUP BY learner_id)
  - SELECT AVG(lesson_count) FROM (SELECT COUNT(*) lesson_count FROM lessons s JOIN learners l USING (learner_id) WHERE l.status='passed' AND s.status<>'cancelled' GROUP BY learner_id)
- kind: computed
  question: median garage bill
  sql: WITH bills AS (SELECT SUM(quantity*unit_cost) total,ROW_NUMBER() OVER (ORDER BY SUM(quantity*unit_cost)) row_index,COUNT(*) OVER () row_count FROM service_job_lines GROUP BY job_id) SELECT AVG(total) FROM bills WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
- kind: duration
  question: avg wait in days from booking a practical to sitting it
  sql: SELECT AVG(julianday(test_date)-julianday(booked_on)) FROM driving_tests WHERE test_type='practical'
  alternatives:
  - SELECT AVG(julianday(test_date)-julianday(booked_on)) FROM driving_tests WHERE test_type='practical' AND result IS NOT NULL
- kind: duration
  question: how many days does each garage keep our cars on average
  sql: SELECT garage,AVG(julianday(collected_on)-julianday(dropped_off_on)) FROM service_jobs GROUP BY 1
  alternatives:
  - SELECT garage,AVG(julianday(COALESCE(collected_on,'2026-09-16'))-julianday(dropped_off_on)) FROM service_jobs GROUP BY 1
- kind: duration
  question: avarage age of active learners
  sql: SELECT AVG((julianday('2026-09-16')-julianday(date_of_birth))/365.25) FROM learners WHERE status='active'
  alternatives:
  - SELECT AVG((julianday('2026-09-16')-julianday(date_of_birth))/365.0) FROM learners WHERE status='active'
  - SELECT AVG((20260916-CAST(strftime('%Y%m%d',date_of_birth) AS INTEGER))/10000) FROM learners WHERE status='active'
- kind: duration
  question: how many learners took more than 6 months from signing up to passing the practical
  sql: SELECT COUNT(DISTINCT learner_id) FROM learners l JOIN driving_tests t USING (learner_id) WHERE t.test_type='practical' AND t.result='pass' AND t.test_date>date(l.registered_on,'+6 months')
  alternatives:
  - SELECT COUNT(DISTINCT learner_id) FROM learners l JOIN driving_tests t USING (learner_id) WHERE t.test_type='practical' AND t.result='pass' AND t.test_date>date(l.registered_on,'+180 days')
  - SELECT COUNT(DISTINCT learner_id) FROM learners l JOIN driving_tests t USING (learner_id) WHERE t.test_type='practical' AND t.result='pass' AND t.test_date>date(l.registered_on,'+182 days')
- kind: ratio
  question: first time pass rate on the practical
  percent: true
  sql: SELECT 100.0*SUM(result='pass')/COUNT(*) FROM driving_tests WHERE test_type='practical' AND attempt_number=1 AND result IS NOT NULL
- kind: ratio
  question: lesson cancellation rate by branch
  percent: true
  sql: SELECT b.name,100.0*SUM(l.status='cancelled')/COUNT(*) FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) GROUP BY b.branch_id
  alternatives:
  - SELECT b.name,100.0*SUM(l.status='cancelled')/COUNT(*) FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) WHERE l.status<>'scheduled' GROUP BY b.branch_id
  - SELECT b.name,100.0*SUM(l.status='cancelled')/COUNT(*) FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) WHERE l.starts_at<'2026-09-16' GROUP BY b.branch_id
- kind: ratio
  question: what share of the money we took in 2025 was cash
  percent: true
  sql: SELECT 100.0*SUM(CASE WHEN method='cash' THEN amount END)/SUM(amount) FROM payments WHERE paid_on>='2025-01-01' AND paid_on<'2026-01-01'
  alternatives:
  - SELECT 100.0*SUM(CASE WHEN method='cash' THEN amount END)/SUM(amount) FROM payments WHERE paid_on>='2025-01-01' AND paid_on<'2026-01-01' AND is_refunded=0
- kind: ratio
  question: drop out % among those on student discount
  percent: true
  sql: SELECT 100.0*SUM(status='dropped_out')/COUNT(*) FROM learners WHERE has_student_discount=1
- kind: ranking
  question: top 5 instructors by hours taught this year
  ordered: true
  sql: SELECT i.first_name,i.last_name,SUM(l.duration_minutes)/60.0 measure FROM lessons l JOIN instructors i USING (instructor_id) WHERE l.status='completed' AND l.starts_at>='2026-01-01' GROUP BY i.instructor_id ORDER BY measure DESC LIMIT 5
- kind: ranking
  question: which 3 cars have cost us the most in servicing
  sql: SELECT v.registration,SUM(quantity*unit_cost) measure FROM vehicles v JOIN service_jobs USING (vehicle_id) JOIN service_job_lines USING (job_id) GROUP BY v.vehicle_id ORDER BY measure DESC LIMIT 3
- kind: ranking
  question: test centre with the worst practical pass rate
  percent: true
  sql: SELECT test_centre,100.0*SUM(result='pass')/COUNT(*) measure FROM driving_tests WHERE test_type='practical' AND result IS NOT NULL GROUP BY 1 ORDER BY measure LIMIT 1
- kind: ranking
  question: best rated instuctor at each branch
  sql: SELECT name,first_name,last_name,measure FROM (SELECT b.name,i.first_name,i.last_name,AVG(l.learner_rating) measure,RANK() OVER (PARTITION BY b.branch_id ORDER BY AVG(l.learner_rating) DESC) rank_index FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) GROUP BY i.instructor_id) WHERE rank_index=1
  alternatives:
  - SELECT name,first_name,last_name,measure FROM (SELECT b.name,i.first_name,i.last_name,AVG(l.learner_rating) measure,RANK() OVER (PARTITION BY b.branch_id ORDER BY AVG(l.learner_rating) DESC) rank_index FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) WHERE i.left_on IS NULL GROUP BY i.instructor_id) WHERE rank_index=1
- kind: ranking
  question: our busiest month ever for completed lessons
  sql: SELECT date(starts_at,'start of month'),COUNT(*) measure FROM lessons WHERE status='completed' GROUP BY 1 ORDER BY measure DESC LIMIT 1
- kind: window
  question: cumulative practical passes by month this year
  sql: SELECT date(test_date,'start of month'),SUM(COUNT(*)) OVER (ORDER BY date(test_date,'start of month')) FROM driving_tests WHERE test_type='practical' AND result='pass' AND test_date>='2026-01-01' GROUP BY 1
- kind: window
  question: '% change in completed lessons, Q2 this year vs Q2 last year'
  percent: true
  sql: SELECT 100.0*SUM(starts_at>='2026-04-01' AND starts_at<'2026-07-01')/SUM(starts_at>='2025-04-01' AND starts_at<'2025-07-01')-100 FROM lessons WHERE status='completed'
- kind: window
  question: 3 month rolling average of sign ups
  sql: WITH monthly AS (SELECT date(registered_on,'start of month') month_start,COUNT(*) total FROM learners GROUP BY 1) SELECT month_start,AVG(total) OVER w FROM monthly WINDOW w AS (ORDER BY month_start ROWS 2 PRECEDING)
  alternatives:
  - WITH monthly AS (SELECT date(registered_on,'start of month') month_start,COUNT(*) total FROM learners GROUP BY 1) SELECT month_start,CASE WHEN COUNT(*) OVER w=3 THEN AVG(total) OVER w END FROM monthly WINDOW w AS (ORDER BY month_start ROWS 2 PRECEDING)
  - WITH monthly AS (SELECT date(registered_on,'start of month') month_start,COUNT(*) total FROM learners WHERE registered_on<'2026-09-01' GROUP BY 1) SELECT month_start,AVG(total) OVER w FROM monthly WINDOW w AS (ORDER BY month_start ROWS 2 PRECEDING)
  - WITH monthly AS (SELECT date(registered_on,'start of month') month_start,COUNT(*) total FROM learners WHERE registered_on<'2026-09-01' GROUP BY 1) SELECT month_start,CASE WHEN COUNT(*) OVER w=3 THEN AVG(total) OVER w END FROM monthly WINDOW w AS (ORDER BY month_start ROWS 2 PRECEDING)
- kind: absence
  question: who registered but never booked a single lesson
  sql: SELECT first_name,last_name FROM learners WHERE learner_id NOT IN (SELECT learner_id FROM lessons)
  alternatives:
  - SELECT learner_id FROM learners WHERE learner_id NOT IN (SELECT learner_id FROM lessons)
- kind: absence
  question: how many have passed theory but have no practical taken or booked
  sql: SELECT COUNT(DISTINCT learner_id) FROM driving_tests WHERE test_type='theory' AND result='pass' AND learner_id NOT IN (SELECT learner_id FROM driving_tests WHERE test_type='practical')
- kind: structure
  question: who does moira tennant mentor
  sql: SELECT i.first_name,i.last_name FROM instructors i JOIN instructors m ON m.instructor_id=i.mentor_id WHERE m.first_name='Moira' AND m.last_name='Tennant'
- kind: structure
  question: learners with 3 or more no shows
  sql: SELECT l.first_name,l.last_name FROM learners l JOIN lessons s USING (learner_id) WHERE s.status='no_show' GROUP BY l.learner_id HAVING COUNT(*)>=3
  alternatives:
  - SELECT l.learner_id FROM learners l JOIN lessons s USING (learner_id) WHERE s.status='no_show' GROUP BY l.learner_id HAVING COUNT(*)>=3
- kind: structure
  question: per branch, money taken from learners next to garage spend, 2025
  sql: SELECT b.name,(SELECT SUM(p.amount) FROM payments p JOIN learners l USING (learner_id) WHERE l.branch_id=b.branch_id AND p.paid_on>='2025-01-01' AND p.paid_on<'2026-01-01'),(SELECT SUM(quantity*unit_cost) FROM vehicles v JOIN service_jobs j USING (vehicle_id) JOIN service_job_lines USING (job_id) WHERE v.branch_id=b.branch_id AND strftime('%Y',j.dropped_off_on)='2025') FROM branches b
  alternatives:
  - SELECT b.name,(SELECT SUM(p.amount) FROM payments p JOIN learners l USING (learner_id) WHERE l.branch_id=b.branch_id AND p.paid_on>='2025-01-01' AND p.paid_on<'2026-01-01'),(SELECT SUM(quantity*unit_cost) FROM vehicles v JOIN service_jobs j USING (vehicle_id) JOIN service_job_lines USING (job_id) WHERE v.branch_id=b.branch_id AND strftime('%Y',j.collected_on)='2025') FROM branches b
  - SELECT b.name,(SELECT SUM(p.amount) FROM payments p JOIN learners l USING (learner_id) WHERE l.branch_id=b.branch_id AND p.paid_on>='2025-01-01' AND p.paid_on<'2026-01-01' AND p.is_refunded=0),(SELECT SUM(quantity*unit_cost) FROM vehicles v JOIN service_jobs j USING (vehicle_id) JOIN service_job_lines USING (job_id) WHERE v.branch_id=b.branch_id AND strftime('%Y',j.dropped_off_on)='2025') FROM branches b
  - SELECT b.name,(SELECT SUM(p.amount) FROM payments p JOIN learners l USING (learner_id) WHERE l.branch_id=b.branch_id AND p.paid_on>='2025-01-01' AND p.paid_on<'2026-01-01' AND p.is_refunded=0),(SELECT SUM(quantity*unit_cost) FROM vehicles v JOIN service_jobs j USING (vehicle_id) JOIN service_job_lines USING (job_id) WHERE v.branch_id=b.branch_id AND strftime('%Y',j.collected_on)='2025') FROM branches b
- kind: unanswerable
  question: most common reason pupils give for cancelling
  unanswerable: true
- kind: unanswerable
  question: cost per lead on instagram ads
  unanswerable: true
- turns:
  - question: completed lessons per branch last month
    sql: SELECT b.name,COUNT(*) FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) WHERE l.status='completed' AND l.starts_at>='2026-08-01' AND l.starts_at<'2026-09-01' GROUP BY b.branch_id
  - question: same for july
    sql: SELECT b.name,COUNT(*) FROM lessons l JOIN instructors i USING (instructor_id) JOIN branches b USING (branch_id) WHERE l.status='completed' AND l.starts_at>='2026-07-01' AND l.starts_at<'2026-08-01' GROUP BY b.branch_id
  - question: only ones in a manual car
    sql: SELECT b.name,COUNT(*) FROM lessons l JOIN vehicles v USING (vehicle_id) JOIN branches b USING (branch_id) WHERE l.status='completed' AND v.transmission='manual' AND l.starts_at>='2026-07-01' AND l.starts_at<'2026-08-01' GROUP BY b.branch_id
- turns:
  - question: practical pass rate in 2025
    percent: true
    sql: SELECT 100.0*SUM(result='pass')/COUNT(result) FROM driving_tests WHERE test_type='practical' AND test_date>='2025-01-01' AND test_date<'2026-01-01'
  - question: and theory?
    percent: true
    sql: SELECT 100.0*SUM(result='pass')/COUNT(result) FROM driving_tests WHERE test_type='theory' AND test_date>='2025-01-01' AND test_date<'2026-01-01'
  - question: split that by centre
    percent: true
    sql: SELECT test_centre,100.0*SUM(result='pass')/COUNT(result) FROM driving_tests WHERE test_type='theory' AND test_date>='2025-01-01' AND test_date<'2026-01-01' GROUP BY 1
- turns:
  - question: servicing spend by item
    sql: SELECT item,SUM(quantity*unit_cost) FROM service_job_lines GROUP BY 1
  - question: leave out labour
    sql: SELECT item,SUM(quantity*unit_cost) FROM service_job_lines WHERE item<>'Labour' GROUP BY 1
  - question: biggest 2
    ordered: true
    sql: SELECT item,SUM(quantity*unit_cost) measure FROM service_job_lines WHERE item<>'Labour' GROUP BY 1 ORDER BY measure DESC LIMIT 2
- turns:
  - question: how many learners at dunmere are paused
    sql: SELECT COUNT(*) FROM learners l JOIN branches b USING (branch_id) WHERE b.name='Dunmere' AND l.status='paused'
  - question: who are they
    sql: SELECT l.first_name,l.last_name FROM learners l JOIN branches b USING (branch_id) WHERE b.name='Dunmere' AND l.status='paused'
- turns:
  - question: total paid by card this year
    sql: SELECT SUM(amount) FROM payments WHERE method='card' AND paid_on>='2026-01-01'
    alternatives:
    - SELECT SUM(amount) FROM payments WHERE method='card' AND paid_on>='2026-01-01' AND is_refunded=0
  - question: month by month pls
    sql: SELECT date(paid_on,'start of month'),SUM(amount) FROM payments WHERE method='card' AND paid_on>='2026-01-01' GROUP BY 1
    alternatives:
    - SELECT date(paid_on,'start of month'),SUM(amount) FROM payments WHERE method='card' AND paid_on>='2026-01-01' AND is_refunded=0 GROUP BY 1
