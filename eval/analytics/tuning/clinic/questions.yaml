# Model-labelled.
today: 2026-07-15
questions:
- kind: plain
  question: how many patients do we have on the books
  sql: SELECT COUNT(*) FROM patients
- kind: plain
  question: part time clinicians
  sql: SELECT first_name, last_name FROM practitioners WHERE is_part_time = 1
- kind: plain
  question: what do we charge for an ecg
  sql: SELECT list_price FROM treatments WHERE name = 'ECG'
- kind: plain
  question: number of patients with no email on file
  sql: SELECT COUNT(*) FROM patients WHERE email IS NULL
- kind: plain
  question: total writen off
  sql: SELECT SUM(total_amount) FROM bills WHERE status = 'written_off'
- kind: plain
  question: Which treatments are priced above 150?
  sql: SELECT name FROM treatments WHERE list_price > 150
- kind: plain
  question: who are the physios at northgate
  sql: SELECT p.first_name, p.last_name FROM practitioners p JOIN clinics c ON c.id = p.clinic_id WHERE p.specialty = 'Physiotherapy' AND c.name = 'Northgate'
  alternatives:
  - SELECT DISTINCT p.first_name, p.last_name FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id JOIN clinics c ON c.id = a.clinic_id WHERE p.specialty = 'Physiotherapy' AND c.name = 'Northgate'
- kind: period
  question: billings ytd
  sql: SELECT SUM(total_amount) FROM bills b WHERE b.issued_on >= '2026-01-01' AND b.issued_on < '2026-07-16' AND b.status <> 'void'
  alternatives:
  - SELECT SUM(total_amount) FROM bills b WHERE b.issued_on >= '2026-01-01' AND b.issued_on < '2026-07-16'
- kind: period
  question: no shows last week
  sql: SELECT COUNT(*) FROM appointments a WHERE status = 'no_show' AND a.scheduled_at >= '2026-07-06' AND a.scheduled_at < '2026-07-13'
  alternatives:
  - SELECT a.id FROM appointments a WHERE status = 'no_show' AND a.scheduled_at >= '2026-07-06' AND a.scheduled_at < '2026-07-13'
- kind: period
  question: how many appts are booked for next week
  sql: SELECT COUNT(*) FROM appointments a WHERE a.scheduled_at >= '2026-07-20' AND a.scheduled_at < '2026-07-27' AND status = 'scheduled'
  alternatives:
  - SELECT COUNT(*) FROM appointments a WHERE a.scheduled_at >= '2026-07-20' AND a.scheduled_at < '2026-07-27'
- kind: period
  question: new patient count since 1 march
  sql: SELECT COUNT(*) FROM patients WHERE registered_on >= '2026-03-01'
- kind: period
  question: How much did insurers pay us in the second half of 2025?
  sql: SELECT SUM(amount) FROM payments WHERE payer_type = 'insurer' AND paid_on >= '2025-07-01' AND paid_on < '2026-01-01'
- kind: period
  question: card takings past 30 days
  sql: SELECT SUM(amount) FROM payments WHERE method = 'card' AND paid_on >= '2026-06-15'
  alternatives:
  - SELECT SUM(amount) FROM payments WHERE method = 'card' AND paid_on >= '2026-06-16'
  - SELECT SUM(amount) FROM payments WHERE method = 'card' AND paid_on >= '2026-06-15' AND paid_on < '2026-07-15'
- kind: period
  question: flu jabs given oct 2025 through feb 2026
  sql: SELECT SUM(l.quantity) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id WHERE t.name = 'Flu vaccine' AND a.scheduled_at >= '2025-10-01' AND a.scheduled_at < '2026-03-01'
- kind: grain
  question: completed visits per month this year
  sql: SELECT date(a.scheduled_at, 'start of month'), COUNT(*) FROM appointments a WHERE status = 'completed' AND a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-16' GROUP BY 1
- kind: grain
  question: quarterly collections 2025
  sql: SELECT printf('%s-%02d-01', strftime('%Y', paid_on), (strftime('%m', paid_on) - 1) / 3 * 3 + 1), SUM(amount) FROM payments WHERE paid_on >= '2025-01-01' AND paid_on < '2026-01-01' GROUP BY 1
- kind: grain
  question: cancelations by day of the week
  sql: SELECT CASE strftime('%w', a.scheduled_at) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM appointments a WHERE status = 'cancelled' GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w', a.scheduled_at) AS INTEGER), COUNT(*) FROM appointments a WHERE status = 'cancelled' GROUP BY 1
- kind: grain
  question: riverside appointments by hour of day
  sql: SELECT CAST(strftime('%H', a.scheduled_at) AS INTEGER), COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE c.name = 'Riverside' GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%H', a.scheduled_at) AS INTEGER), COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE c.name = 'Riverside' AND a.status <> 'cancelled' GROUP BY 1
  - SELECT CAST(strftime('%H', a.scheduled_at) AS INTEGER), COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE c.name = 'Riverside' AND a.status = 'completed' GROUP BY 1
- kind: grain
  question: weekly amount billed, june 1 to june 28
  sql: SELECT date(b.issued_on, '-6 days', 'weekday 1'), SUM(total_amount) FROM bills b WHERE b.issued_on >= '2026-06-01' AND b.issued_on < '2026-06-29' AND b.status <> 'void' GROUP BY 1
  alternatives:
  - SELECT date(b.issued_on, '-6 days', 'weekday 1'), SUM(total_amount) FROM bills b WHERE b.issued_on >= '2026-06-01' AND b.issued_on < '2026-06-29' GROUP BY 1
- kind: breakdown
  question: revenue by site last quarter
  sql: SELECT c.name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN clinics c ON c.id = a.clinic_id WHERE b.issued_on >= '2026-04-01' AND b.issued_on < '2026-07-01' AND b.status <> 'void' GROUP BY c.id
  alternatives:
  - SELECT c.name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN clinics c ON c.id = a.clinic_id WHERE b.issued_on >= '2026-04-01' AND b.issued_on < '2026-07-01' GROUP BY c.id
  - SELECT c.name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN clinics c ON c.id = a.clinic_id WHERE a.scheduled_at >= '2026-04-01' AND a.scheduled_at < '2026-07-01' AND b.status <> 'void' GROUP BY c.id
  - SELECT c.name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN clinics c ON c.id = a.clinic_id WHERE a.scheduled_at >= '2026-04-01' AND a.scheduled_at < '2026-07-01' GROUP BY c.id
  - SELECT c.name, SUM(y.amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN clinics c ON c.id = a.clinic_id JOIN payments y ON y.bill_id = b.id WHERE y.paid_on >= '2026-04-01' AND y.paid_on < '2026-07-01' GROUP BY c.id
- kind: breakdown
  question: how did our patients hear about us
  sql: SELECT referral_source, COUNT(*) FROM patients GROUP BY 1
  alternatives:
  - SELECT referral_source, COUNT(*) FROM patients WHERE referral_source IS NOT NULL GROUP BY 1
- kind: breakdown
  question: june appointments split by clinic and status
  sql: SELECT c.name, a.status, COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE a.scheduled_at >= '2026-06-01' AND a.scheduled_at < '2026-07-01' GROUP BY c.id, a.status
- kind: breakdown
  question: number of bills and total billed for each insurer
  sql: SELECT i.name, COUNT(*), SUM(b.total_amount) FROM bills b JOIN insurers i ON i.id = b.insurer_id WHERE b.status <> 'void' GROUP BY i.id
  alternatives:
  - SELECT i.name, COUNT(*), SUM(b.total_amount) FROM bills b JOIN insurers i ON i.id = b.insurer_id GROUP BY i.id
  - SELECT i.name, COUNT(*), SUM(b.total_amount) FROM bills b LEFT JOIN insurers i ON i.id = b.insurer_id WHERE b.status <> 'void' GROUP BY i.id
  - SELECT i.name, COUNT(*), SUM(b.total_amount) FROM bills b LEFT JOIN insurers i ON i.id = b.insurer_id GROUP BY i.id
- kind: breakdown
  question: current clinician headcount per speciality
  sql: SELECT specialty, COUNT(*) FROM practitioners WHERE left_on IS NULL GROUP BY 1
- kind: computed
  question: gross profit by treatment category in 2025
  sql: SELECT t.category, SUM(l.quantity * (l.unit_price - t.unit_cost)) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id JOIN bills b ON b.appointment_id = a.id WHERE a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' GROUP BY 1
  alternatives:
  - SELECT t.category, SUM(l.quantity * (l.unit_price - t.unit_cost)) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id JOIN bills b ON b.appointment_id = a.id WHERE a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' AND b.status <> 'void' GROUP BY 1
  - SELECT t.category, SUM(l.quantity * (l.unit_price - t.unit_cost)) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id JOIN bills b ON b.appointment_id = a.id WHERE b.issued_on >= '2025-01-01' AND b.issued_on < '2026-01-01' GROUP BY 1
  - SELECT t.category, SUM(l.quantity * (l.unit_price - t.unit_cost)) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id JOIN bills b ON b.appointment_id = a.id WHERE b.issued_on >= '2025-01-01' AND b.issued_on < '2026-01-01' AND b.status <> 'void' GROUP BY 1
- kind: computed
  question: median bill
  sql: SELECT AVG(total_amount) FROM (SELECT total_amount, ROW_NUMBER() OVER (ORDER BY total_amount) AS row_index, COUNT(*) OVER () AS row_count FROM bills) WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
  alternatives:
  - SELECT AVG(total_amount) FROM (SELECT total_amount, ROW_NUMBER() OVER (ORDER BY total_amount) AS row_index, COUNT(*) OVER () AS row_count FROM bills WHERE status <> 'void') WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
- kind: computed
  question: avg billed per patient last year
  sql: SELECT SUM(total_amount) * 1.0 / COUNT(DISTINCT patient_id) FROM bills b WHERE b.issued_on >= '2025-01-01' AND b.issued_on < '2026-01-01' AND b.status <> 'void'
  alternatives:
  - SELECT SUM(total_amount) * 1.0 / COUNT(DISTINCT patient_id) FROM bills b WHERE b.issued_on >= '2025-01-01' AND b.issued_on < '2026-01-01'
- kind: computed
  question: How many clinical hours have we lost to no-shows this year?
  sql: SELECT SUM(duration_minutes) / 60.0 FROM appointments a WHERE status = 'no_show' AND a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-16'
- kind: computed
  question: how much have mole removals brought in
  sql: SELECT SUM(l.quantity * l.unit_price) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN bills b ON b.appointment_id = l.appointment_id WHERE t.name = 'Mole removal'
  alternatives:
  - SELECT SUM(l.quantity * l.unit_price) FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN bills b ON b.appointment_id = l.appointment_id WHERE t.name = 'Mole removal' AND b.status <> 'void'
- kind: duration
  question: avg minutes in the waiting room by clinic
  sql: SELECT c.name, AVG((strftime('%s', a.started_at) - strftime('%s', a.checked_in_at)) / 60.0) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE a.started_at IS NOT NULL GROUP BY c.id
- kind: duration
  question: how many days ahead do people book dermatology on average
  sql: SELECT AVG(julianday(a.scheduled_at) - julianday(a.booked_at)) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE p.specialty = 'Dermatology'
  alternatives:
  - SELECT AVG(julianday(a.scheduled_at) - julianday(a.booked_at)) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE p.specialty = 'Dermatology' AND a.status <> 'cancelled'
  - SELECT AVG(julianday(date(a.scheduled_at)) - julianday(date(a.booked_at))) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE p.specialty = 'Dermatology'
  - SELECT AVG(julianday(date(a.scheduled_at)) - julianday(date(a.booked_at))) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE p.specialty = 'Dermatology' AND a.status <> 'cancelled'
  - SELECT AVG(CAST(julianday(a.scheduled_at) - julianday(a.booked_at) AS INTEGER)) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE p.specialty = 'Dermatology'
  - SELECT AVG(CAST(julianday(a.scheduled_at) - julianday(a.booked_at) AS INTEGER)) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE p.specialty = 'Dermatology' AND a.status <> 'cancelled'
- kind: duration
  question: average patient age
  sql: SELECT AVG((julianday('2026-07-15') - julianday(date_of_birth)) / 365.25) FROM patients
  alternatives:
  - SELECT AVG((20260715 - CAST(strftime('%Y%m%d', date_of_birth) AS INTEGER)) / 10000) FROM patients
- kind: duration
  question: how long does each insurer take to pay us
  sql: SELECT i.name, AVG(julianday(y.paid_on) - julianday(b.issued_on)) FROM payments y JOIN bills b ON b.id = y.bill_id JOIN insurers i ON i.id = b.insurer_id WHERE y.payer_type = 'insurer' GROUP BY i.id
- kind: ratio
  question: no-show rate by booking channel
  percent: true
  sql: SELECT a.booking_channel, 100.0 * SUM(a.status = 'no_show') / COUNT(*) FROM appointments a GROUP BY 1
  alternatives:
  - SELECT a.booking_channel, 100.0 * SUM(a.status = 'no_show') / SUM(a.status IN ('completed', 'no_show')) FROM appointments a GROUP BY 1
  - SELECT a.booking_channel, 100.0 * SUM(a.status = 'no_show') / SUM(a.status <> 'scheduled') FROM appointments a GROUP BY 1
  - SELECT a.booking_channel, 100.0 * SUM(a.status = 'no_show') / SUM(a.status <> 'cancelled') FROM appointments a GROUP BY 1
- kind: ratio
  question: what share of patients are uninsured
  percent: true
  sql: SELECT 100.0 * SUM(insurer_id IS NULL) / COUNT(*) FROM patients
- kind: ratio
  question: '% of q2 apointments booked online'
  percent: true
  sql: SELECT 100.0 * SUM(booking_channel = 'online') / COUNT(*) FROM appointments a WHERE a.scheduled_at >= '2026-04-01' AND a.scheduled_at < '2026-07-01'
  alternatives:
  - SELECT 100.0 * SUM(booking_channel = 'online') / COUNT(*) FROM appointments a WHERE a.scheduled_at >= '2026-04-01' AND a.scheduled_at < '2026-07-01' AND status <> 'cancelled'
  - SELECT 100.0 * SUM(booking_channel = 'online') / COUNT(*) FROM appointments a WHERE a.booked_at >= '2026-04-01' AND a.booked_at < '2026-07-01'
  - SELECT 100.0 * SUM(booking_channel = 'online') / COUNT(*) FROM appointments a WHERE a.booked_at >= '2026-04-01' AND a.booked_at < '2026-07-01' AND status <> 'cancelled'
- kind: ratio
  question: What proportion of visits start more than 15 minutes late?
  percent: true
  sql: SELECT 100.0 * SUM(strftime('%s', started_at) - strftime('%s', scheduled_at) > 900) / COUNT(*) FROM appointments WHERE started_at IS NOT NULL
- kind: ranking
  question: top 5 clinicians by billings this year
  ordered: true
  sql: SELECT p.first_name, p.last_name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN practitioners p ON p.id = a.practitioner_id WHERE b.issued_on >= '2026-01-01' AND b.issued_on < '2026-07-16' AND b.status <> 'void' GROUP BY p.id ORDER BY 3 DESC LIMIT 5
  alternatives:
  - SELECT p.first_name, p.last_name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN practitioners p ON p.id = a.practitioner_id WHERE b.issued_on >= '2026-01-01' AND b.issued_on < '2026-07-16' GROUP BY p.id ORDER BY 3 DESC LIMIT 5
  - SELECT p.first_name, p.last_name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN practitioners p ON p.id = a.practitioner_id WHERE a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-16' AND b.status <> 'void' GROUP BY p.id ORDER BY 3 DESC LIMIT 5
  - SELECT p.first_name, p.last_name, SUM(b.total_amount) FROM bills b JOIN appointments a ON a.id = b.appointment_id JOIN practitioners p ON p.id = a.practitioner_id WHERE a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-16' GROUP BY p.id ORDER BY 3 DESC LIMIT 5
- kind: ranking
  question: the 10 patients we have billed the most
  ordered: true
  sql: SELECT p.first_name, p.last_name, SUM(b.total_amount) FROM bills b JOIN patients p ON p.id = b.patient_id WHERE b.status <> 'void' GROUP BY p.id ORDER BY 3 DESC LIMIT 10
  alternatives:
  - SELECT p.first_name, p.last_name, SUM(b.total_amount) FROM bills b JOIN patients p ON p.id = b.patient_id GROUP BY p.id ORDER BY 3 DESC LIMIT 10
- kind: ranking
  question: which clinic had the fewest completed visits in 2025
  sql: SELECT c.name, COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE a.status = 'completed' AND a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' GROUP BY c.id ORDER BY 2 LIMIT 1
- kind: ranking
  question: highest earning treatment at each clinic
  sql: SELECT clinic, treatment, revenue FROM (SELECT c.name AS clinic, t.name AS treatment, SUM(l.quantity * l.unit_price) AS revenue, RANK() OVER (PARTITION BY c.id ORDER BY SUM(l.quantity * l.unit_price) DESC) AS revenue_rank FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id JOIN clinics c ON c.id = a.clinic_id GROUP BY c.id, t.id) WHERE revenue_rank = 1
  alternatives:
  - SELECT clinic, treatment, revenue FROM (SELECT c.name AS clinic, t.name AS treatment, SUM(l.quantity * l.unit_price) AS revenue, RANK() OVER (PARTITION BY c.id ORDER BY SUM(l.quantity * l.unit_price) DESC) AS revenue_rank FROM appointment_treatments l JOIN treatments t ON t.id = l.treatment_id JOIN appointments a ON a.id = l.appointment_id JOIN clinics c ON c.id = a.clinic_id JOIN bills b ON b.appointment_id = a.id AND b.status <> 'void' GROUP BY c.id, t.id) WHERE revenue_rank = 1
- kind: ranking
  question: our 3 best months ever for money collected
  ordered: true
  sql: SELECT date(paid_on, 'start of month'), SUM(amount) FROM payments GROUP BY 1 ORDER BY 2 DESC LIMIT 3
- kind: window
  question: running total of payments recieved by month in 2026
  sql: SELECT date(paid_on, 'start of month'), SUM(SUM(amount)) OVER (ORDER BY date(paid_on, 'start of month')) FROM payments WHERE paid_on >= '2026-01-01' AND paid_on < '2026-07-16' GROUP BY 1
- kind: window
  question: mom % change in billings this year
  percent: true
  sql: SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2025-12-01' AND b.status <> 'void' GROUP BY 1)) WHERE month >= '2026-01-01'
  alternatives:
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2025-12-01' AND b.status <> 'void' GROUP BY 1)) WHERE month >= '2026-01-01' AND month < '2026-07-01'
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2025-12-01' GROUP BY 1)) WHERE month >= '2026-01-01'
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2025-12-01' GROUP BY 1)) WHERE month >= '2026-01-01' AND month < '2026-07-01'
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2026-01-01' AND b.status <> 'void' GROUP BY 1)) WHERE month >= '2026-01-01'
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2026-01-01' AND b.status <> 'void' GROUP BY 1)) WHERE month >= '2026-01-01' AND growth IS NOT NULL
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2026-01-01' GROUP BY 1)) WHERE month >= '2026-01-01'
  - SELECT month, growth FROM (SELECT month, 100.0 * (total - LAG(total) OVER (ORDER BY month)) / LAG(total) OVER (ORDER BY month) AS growth FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS total FROM bills b WHERE b.issued_on >= '2026-01-01' GROUP BY 1)) WHERE month >= '2026-01-01' AND growth IS NOT NULL
- kind: window
  question: completed visits h1 this year vs h1 last year
  sql: SELECT SUM(a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-01'), SUM(a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2025-07-01') FROM appointments a WHERE status = 'completed'
  alternatives:
  - SELECT date(a.scheduled_at, 'start of year'), COUNT(*) FROM appointments a WHERE status = 'completed' AND (a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-01' OR a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2025-07-01') GROUP BY date(a.scheduled_at, 'start of year')
  - SELECT COUNT(*) FROM appointments a WHERE status = 'completed' AND (a.scheduled_at >= '2026-01-01' AND a.scheduled_at < '2026-07-01' OR a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2025-07-01') GROUP BY date(a.scheduled_at, 'start of year')
- kind: absence
  question: treatments on the price list that we have never done
  sql: SELECT name FROM treatments WHERE id NOT IN (SELECT treatment_id FROM appointment_treatments)
- kind: absence
  question: how many patients were seen in 2025 but haven't been in this year
  sql: SELECT COUNT(DISTINCT patient_id) FROM appointments a WHERE status = 'completed' AND a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' AND patient_id NOT IN (SELECT patient_id FROM appointments WHERE status = 'completed' AND scheduled_at >= '2026-01-01')
- kind: structure
  question: who does marcus lindqvist supervise
  sql: SELECT p.first_name, p.last_name FROM practitioners p JOIN practitioners s ON s.id = p.supervisor_id WHERE s.first_name = 'Marcus' AND s.last_name = 'Lindqvist'
- kind: structure
  question: billed vs collected by month for q2
  sql: SELECT month, billed, collected FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS billed FROM bills b WHERE b.issued_on >= '2026-04-01' AND b.issued_on < '2026-07-01' AND b.status <> 'void' GROUP BY 1) JOIN (SELECT date(paid_on, 'start of month') AS month, SUM(amount) AS collected FROM payments GROUP BY 1) USING (month)
  alternatives:
  - SELECT month, billed, collected FROM (SELECT date(b.issued_on, 'start of month') AS month, SUM(total_amount) AS billed FROM bills b WHERE b.issued_on >= '2026-04-01' AND b.issued_on < '2026-07-01' GROUP BY 1) JOIN (SELECT date(paid_on, 'start of month') AS month, SUM(amount) AS collected FROM payments GROUP BY 1) USING (month)
- kind: structure
  question: patients who no-showed 4 or more times
  sql: SELECT p.first_name, p.last_name FROM patients p JOIN appointments a ON a.patient_id = p.id WHERE a.status = 'no_show' GROUP BY p.id HAVING COUNT(*) >= 4
- kind: unanswerable
  question: patient satisfaction score by clinic
  unanswerable: true
- kind: unanswerable
  question: most common diagnoses this winter
  unanswerable: true
- turns:
  - question: cancelled appointments per clinic last quarter
    sql: SELECT c.name, COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE a.status = 'cancelled' AND a.scheduled_at >= '2026-04-01' AND a.scheduled_at < '2026-07-01' GROUP BY c.id
  - question: what about all of 2025
    sql: SELECT c.name, COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE a.status = 'cancelled' AND a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' GROUP BY c.id
  - question: only the ones booked by phone
    sql: SELECT c.name, COUNT(*) FROM appointments a JOIN clinics c ON c.id = a.clinic_id WHERE a.status = 'cancelled' AND a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' AND a.booking_channel = 'phone' GROUP BY c.id
- turns:
  - question: how much did we collect last month
    sql: SELECT SUM(amount) FROM payments WHERE paid_on >= '2026-06-01' AND paid_on < '2026-07-01'
  - question: split by payment method
    sql: SELECT method, SUM(amount) FROM payments WHERE paid_on >= '2026-06-01' AND paid_on < '2026-07-01' GROUP BY 1
  - question: leave out the insurers
    sql: SELECT method, SUM(amount) FROM payments WHERE paid_on >= '2026-06-01' AND paid_on < '2026-07-01' AND payer_type <> 'insurer' GROUP BY 1
- turns:
  - question: completed appointments per clinician in 2025
    sql: SELECT p.first_name, p.last_name, COUNT(*) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE a.status = 'completed' AND a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' GROUP BY p.id
  - question: top 3 only
    ordered: true
    sql: SELECT p.first_name, p.last_name, COUNT(*) FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id WHERE a.status = 'completed' AND a.scheduled_at >= '2025-01-01' AND a.scheduled_at < '2026-01-01' GROUP BY p.id ORDER BY 3 DESC LIMIT 3
- turns:
  - question: how many patients are insured with bluefern
    sql: SELECT COUNT(*) FROM patients p JOIN insurers i ON i.id = p.insurer_id WHERE i.name = 'Bluefern Health'
  - question: and tessaly?
    sql: SELECT COUNT(*) FROM patients p JOIN insurers i ON i.id = p.insurer_id WHERE i.name = 'Tessaly Care'
  - question: how many of those opted in to texts
    sql: SELECT COUNT(*) FROM patients p JOIN insurers i ON i.id = p.insurer_id WHERE i.name = 'Tessaly Care' AND p.sms_opt_in = 1
- turns:
  - question: total still owed to us
    sql: SELECT SUM(balance_due) FROM outstanding_bills
  - question: how much of that is overdue
    sql: SELECT SUM(balance_due) FROM outstanding_bills WHERE due_on < '2026-07-15'
    alternatives:
    - SELECT SUM(balance_due) FROM outstanding_bills WHERE due_on <= '2026-07-15'
  - question: by insurer pls
    sql: SELECT i.name, SUM(o.balance_due) FROM outstanding_bills o JOIN insurers i ON i.id = o.insurer_id WHERE o.due_on < '2026-07-15' GROUP BY i.id
    alternatives:
    - SELECT i.name, SUM(o.balance_due) FROM outstanding_bills o JOIN insurers i ON i.id = o.insurer_id WHERE o.due_on <= '2026-07-15' GROUP BY i.id
    - SELECT i.name, SUM(o.balance_due) FROM outstanding_bills o LEFT JOIN insurers i ON i.id = o.insurer_id WHERE o.due_on < '2026-07-15' GROUP BY i.id
    - SELECT i.name, SUM(o.balance_due) FROM outstanding_bills o LEFT JOIN insurers i ON i.id = o.insurer_id WHERE o.due_on <= '2026-07-15' GROUP BY i.id
