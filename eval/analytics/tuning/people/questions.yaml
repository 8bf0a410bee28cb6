# Model-labelled.
today: 2026-11-18
questions:
  - kind: plain
    question: current headcount
    sql: SELECT COUNT(*) FROM emp WHERE status='active'
  - kind: plain
    question: part timers in the austin office
    sql: SELECT first_name, last_name FROM emp JOIN office USING (office_id) WHERE office_name='Austin' AND emp_type='part_time' AND status='active'
    alternatives:
    - SELECT first_name, last_name FROM emp JOIN office USING (office_id) WHERE office_name='Austin' AND emp_type='part_time'
    - SELECT COUNT(*) FROM emp JOIN office USING (office_id) WHERE office_name='Austin' AND emp_type='part_time' AND status='active'
    - SELECT COUNT(*) FROM emp JOIN office USING (office_id) WHERE office_name='Austin' AND emp_type='part_time'
  - kind: plain
    question: how many open reqs
    sql: SELECT COUNT(*) FROM job_req WHERE status='open'
  - kind: plain
    question: When did Caleb Delgado join?
    sql: SELECT hire_date FROM emp WHERE first_name='Caleb' AND last_name='Delgado'
  - kind: plain
    question: active staff with no emergancy contact number
    sql: SELECT first_name, last_name FROM emp WHERE status='active' AND emergency_phone IS NULL
  - kind: plain
    question: who in sales makes over 100k
    sql: SELECT first_name, last_name FROM emp JOIN dept USING (dept_id) WHERE dept_name='Sales' AND salary_amt>100000 AND status='active'
    alternatives:
    - SELECT first_name, last_name FROM emp JOIN dept USING (dept_id) WHERE dept_name='Sales' AND salary_amt>100000
  - kind: plain
    question: number of time off requests still waiting for approval
    sql: SELECT COUNT(*) FROM leave_request WHERE status='pending'
  - kind: period
    question: how many new starters ytd
    sql: SELECT COUNT(*) FROM emp WHERE hire_date >= '2026-01-01' AND hire_date < '2026-11-19'
  - kind: period
    question: gross payroll last month
    sql: SELECT SUM(gross_amt) FROM payslip JOIN pay_run USING (pay_run_id) WHERE pay_date >= '2026-10-01' AND pay_date < '2026-11-01'
  - kind: period
    question: who left in q3
    sql: SELECT first_name, last_name FROM emp WHERE term_date >= '2026-07-01' AND term_date < '2026-10-01'
  - kind: period
    question: who's off next week
    sql: SELECT DISTINCT first_name, last_name FROM leave_request l JOIN emp USING (emp_id) WHERE start_date <= '2026-11-29' AND end_date >= '2026-11-23' AND l.status = 'approved'
    alternatives:
    - SELECT DISTINCT first_name, last_name FROM leave_request l JOIN emp USING (emp_id) WHERE start_date <= '2026-11-29' AND end_date >= '2026-11-23' AND l.status IN ('approved','pending')
  - kind: period
    question: how many training courses were completed in the first half of 2026
    sql: SELECT COUNT(*) FROM training_import WHERE (substr(completed_date,7,4)||'-'||substr(completed_date,1,2)||'-'||substr(completed_date,4,2)) >= '2026-01-01' AND (substr(completed_date,7,4)||'-'||substr(completed_date,1,2)||'-'||substr(completed_date,4,2)) < '2026-07-01'
  - kind: period
    question: no. of aplications in the past 60 days
    sql: SELECT COUNT(*) FROM application WHERE applied_date >= '2026-09-19'
  - kind: period
    question: bonuses paid since march 2025, total
    sql: SELECT SUM(bonus_amt) FROM payslip JOIN pay_run USING (pay_run_id) WHERE pay_date >= '2025-03-01'
  - kind: grain
    question: sick days per month this year
    sql: SELECT date(start_date,'start of month'), SUM(day_cnt) FROM leave_request WHERE leave_type='sick' AND start_date >= '2026-01-01' AND start_date < '2027-01-01' GROUP BY 1
  - kind: grain
    question: leavers by quarter
    sql: SELECT date(term_date,'start of month','-'||((strftime('%m',term_date)-1)%3)||' months'), COUNT(*) FROM emp WHERE term_date IS NOT NULL GROUP BY 1
  - kind: grain
    question: training completions month by month in 2025
    sql: SELECT date((substr(completed_date,7,4)||'-'||substr(completed_date,1,2)||'-'||substr(completed_date,4,2)),'start of month'), COUNT(*) FROM training_import WHERE substr(completed_date,7,4)='2025' GROUP BY 1
  - kind: grain
    question: sick leave requests by the weekday they start on
    sql: SELECT CASE strftime('%w',start_date) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM leave_request WHERE leave_type='sick' GROUP BY 1
    alternatives:
    - SELECT CAST(strftime('%w',start_date) AS INTEGER), COUNT(*) FROM leave_request WHERE leave_type='sick' GROUP BY 1
  - kind: grain
    question: yearly overtime hours
    sql: SELECT date(pay_date,'start of year'), SUM(overtime_hrs) FROM payslip JOIN pay_run USING (pay_run_id) GROUP BY 1
  - kind: breakdown
    question: hc and fte by department
    sql: SELECT dept_name, COUNT(*), SUM(fte) FROM emp JOIN dept USING (dept_id) WHERE status='active' GROUP BY dept_id
  - kind: breakdown
    question: avg salary by grade and gender
    sql: SELECT grade, gender, AVG(salary_amt) FROM emp JOIN job USING (job_id) WHERE status='active' GROUP BY 1, 2
    alternatives:
    - SELECT grade, gender, AVG(salary_amt) FROM emp JOIN job USING (job_id) GROUP BY 1, 2
    - SELECT grade, gender, AVG(salary_amt) FROM emp JOIN job USING (job_id) WHERE status='active' AND gender IS NOT NULL GROUP BY 1, 2
    - SELECT grade, gender, AVG(salary_amt) FROM emp JOIN job USING (job_id) WHERE gender IS NOT NULL GROUP BY 1, 2
  - kind: breakdown
    question: why are people resigning? counts by reason
    sql: SELECT term_reason, COUNT(*) FROM emp WHERE term_type='voluntary' GROUP BY 1
  - kind: breakdown
    question: applications and hires per source
    sql: SELECT source, COUNT(*), SUM(status='hired') FROM application GROUP BY 1
  - kind: breakdown
    question: average performace rating per office for the 2026 reviews
    sql: SELECT office_name, AVG(rating) FROM perf_review JOIN emp USING (emp_id) JOIN office USING (office_id) WHERE review_date >= '2026-01-01' GROUP BY office_id
    alternatives:
    - SELECT office_name, AVG(rating) FROM perf_review JOIN emp USING (emp_id) JOIN office USING (office_id) WHERE review_date >= '2026-01-01' AND status='active' GROUP BY office_id
  - kind: computed
    question: median salary of current employees
    sql: WITH s AS (SELECT salary_amt, ROW_NUMBER() OVER (ORDER BY salary_amt) AS position, COUNT(*) OVER () AS row_count FROM emp WHERE status='active') SELECT AVG(salary_amt) FROM s WHERE position IN ((row_count+1)/2,(row_count+2)/2)
  - kind: computed
    question: What would a 3% raise for everyone in Engineering cost us per year?
    sql: SELECT SUM(salary_amt)*0.03 FROM emp JOIN dept USING (dept_id) WHERE dept_name='Engineering' AND status='active'
  - kind: computed
    question: total training hours by course
    sql: SELECT course_name, SUM(duration_mins)/60.0 FROM training_import GROUP BY 1
  - kind: computed
    question: how many applicants do we get per req on average
    sql: SELECT 1.0*COUNT(*)/(SELECT COUNT(*) FROM job_req) FROM application
    alternatives:
    - SELECT 1.0*COUNT(*)/COUNT(DISTINCT job_req_id) FROM application
  - kind: computed
    question: avg compa ratio (salary over band midpoint) for active full timers
    percent: true
    sql: SELECT AVG(salary_amt*2.0/(min_salary_amt+max_salary_amt)) FROM emp JOIN job USING (job_id) WHERE status='active' AND emp_type='full_time'
    alternatives:
    - SELECT AVG(salary_amt*2.0/(min_salary_amt+max_salary_amt)) FROM emp JOIN job USING (job_id) WHERE status='active' AND fte=1
    - SELECT SUM(salary_amt)*2.0/SUM(min_salary_amt+max_salary_amt) FROM emp JOIN job USING (job_id) WHERE status='active' AND emp_type='full_time'
    - SELECT SUM(salary_amt)*2.0/SUM(min_salary_amt+max_salary_amt) FROM emp JOIN job USING (job_id) WHERE status='active' AND fte=1
  - kind: duration
    question: time to fill by dept
    sql: SELECT dept_name, AVG(julianday(filled_date)-julianday(opened_date)) FROM job_req JOIN dept USING (dept_id) WHERE status='filled' GROUP BY dept_id
  - kind: duration
    question: average tenure of current staff in years
    sql: SELECT AVG((julianday('2026-11-18')-julianday(hire_date))/365.25) FROM emp WHERE status='active'
    alternatives:
    - SELECT AVG((julianday('2026-11-18')-julianday(hire_date))/365.0) FROM emp WHERE status='active'
    - SELECT AVG(CAST((julianday('2026-11-18')-julianday(hire_date))/365.25 AS INTEGER)) FROM emp WHERE status='active'
  - kind: duration
    question: which vacancies have been open longer than 60 days
    sql: SELECT req_no FROM job_req JOIN job USING (job_id) WHERE status='open' AND julianday('2026-11-18')-julianday(opened_date)>60
    alternatives:
    - SELECT job_req_id FROM job_req JOIN job USING (job_id) WHERE status='open' AND julianday('2026-11-18')-julianday(opened_date)>60
    - SELECT job_title FROM job_req JOIN job USING (job_id) WHERE status='open' AND julianday('2026-11-18')-julianday(opened_date)>60
  - kind: duration
    question: how many days do people take on average to finish data privacy once its assigned
    sql: SELECT AVG(julianday((substr(completed_date,7,4)||'-'||substr(completed_date,1,2)||'-'||substr(completed_date,4,2)))-julianday((substr(assigned_date,7,4)||'-'||substr(assigned_date,1,2)||'-'||substr(assigned_date,4,2)))) FROM training_import WHERE course_name='Data Privacy' AND completed_date IS NOT NULL
  - kind: ratio
    question: offer acceptance rate
    percent: true
    sql: SELECT 100.0*SUM(status='hired')/COUNT(*) FROM application WHERE offer_date IS NOT NULL
  - kind: ratio
    question: '% women in each division'
    percent: true
    sql: SELECT division, 100.0*SUM(gender='F')/COUNT(*) FROM emp JOIN dept USING (dept_id) WHERE status='active' GROUP BY 1
    alternatives:
    - SELECT division, 100.0*SUM(gender='F')/COUNT(*) FROM emp JOIN dept USING (dept_id) GROUP BY 1
    - SELECT division, 100.0*SUM(gender='F')/COUNT(gender) FROM emp JOIN dept USING (dept_id) WHERE status='active' GROUP BY 1
    - SELECT division, 100.0*SUM(gender='F')/COUNT(gender) FROM emp JOIN dept USING (dept_id) GROUP BY 1
  - kind: ratio
    question: what share of last year's exits were volutary
    percent: true
    sql: SELECT 100.0*SUM(term_type='voluntary')/COUNT(*) FROM emp WHERE term_date >= '2025-01-01' AND term_date < '2026-01-01'
  - kind: ratio
    question: overtime as a percent of gross pay in customer support
    percent: true
    sql: SELECT 100.0*SUM(overtime_amt)/SUM(gross_amt) FROM payslip JOIN emp USING (emp_id) JOIN dept USING (dept_id) WHERE dept_name='Customer Support'
  - kind: ranking
    question: 10 highest paid employees
    ordered: true
    sql: SELECT first_name, last_name, salary_amt FROM emp WHERE status='active' ORDER BY 3 DESC LIMIT 10
    alternatives:
    - SELECT first_name, last_name, salary_amt FROM emp ORDER BY 3 DESC LIMIT 10
  - kind: ranking
    question: which manager has the most direct reports
    sql: SELECT m.first_name, m.last_name, COUNT(*) FROM emp e JOIN emp m ON m.emp_id=e.mgr_id WHERE e.status='active' GROUP BY m.emp_id ORDER BY 3 DESC LIMIT 1
    alternatives:
    - SELECT m.first_name, m.last_name, COUNT(*) FROM emp e JOIN emp m ON m.emp_id=e.mgr_id GROUP BY m.emp_id ORDER BY 3 DESC LIMIT 1
  - kind: ranking
    question: top 5 by overtime pay this year
    ordered: true
    sql: SELECT first_name, last_name, SUM(overtime_amt) FROM payslip JOIN pay_run USING (pay_run_id) JOIN emp USING (emp_id) WHERE pay_date >= '2026-01-01' GROUP BY emp_id ORDER BY 3 DESC LIMIT 5
  - kind: ranking
    question: longest serving person in every department
    sql: SELECT dept_name, first_name, last_name FROM (SELECT dept_name, first_name, last_name, RANK() OVER (PARTITION BY dept_id ORDER BY hire_date) AS position FROM emp JOIN dept USING (dept_id) WHERE status='active') WHERE position=1
  - kind: ranking
    question: two courses with the worst average score
    ordered: true
    sql: SELECT course_name, AVG(score) FROM training_import GROUP BY 1 ORDER BY 2 LIMIT 2
  - kind: window
    question: running total of gross pay by month, 2026
    sql: SELECT date(pay_date,'start of month'), SUM(SUM(gross_amt)) OVER (ORDER BY date(pay_date,'start of month')) FROM payslip JOIN pay_run USING (pay_run_id) WHERE pay_date >= '2026-01-01' GROUP BY 1
  - kind: window
    question: 3 month moving average of applications received
    sql: SELECT date(applied_date,'start of month'), AVG(COUNT(*)) OVER (ORDER BY date(applied_date,'start of month') ROWS 2 PRECEDING) FROM application GROUP BY 1
    alternatives:
    - WITH m AS (SELECT date(applied_date,'start of month') AS month, CASE WHEN COUNT(*) OVER w=3 THEN AVG(COUNT(*)) OVER w END AS average FROM application GROUP BY 1 WINDOW w AS (ORDER BY date(applied_date,'start of month') ROWS 2 PRECEDING)) SELECT month, average FROM m
    - WITH m AS (SELECT date(applied_date,'start of month') AS month, CASE WHEN COUNT(*) OVER w=3 THEN AVG(COUNT(*)) OVER w END AS average FROM application GROUP BY 1 WINDOW w AS (ORDER BY date(applied_date,'start of month') ROWS 2 PRECEDING)) SELECT month, average FROM m WHERE average IS NOT NULL
  - kind: window
    question: by what % did gross payroll grow in october compared with october last year
    percent: true
    sql: SELECT 100.0*(SUM(CASE WHEN period_start='2026-10-01' THEN gross_amt END)/SUM(CASE WHEN period_start='2025-10-01' THEN gross_amt END)-1) FROM payslip JOIN pay_run USING (pay_run_id)
  - kind: absence
    question: current employees who have never had a performance review
    sql: SELECT first_name, last_name FROM emp WHERE status='active' AND emp_id NOT IN (SELECT emp_id FROM perf_review)
  - kind: absence
    question: active people who took vacation in 2025 but haven't taken any in 2026
    sql: SELECT first_name, last_name FROM emp WHERE status='active' AND emp_id IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND status='approved' AND start_date >= '2025-01-01' AND start_date < '2026-01-01') AND emp_id NOT IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND status='approved' AND start_date >= '2026-01-01' AND start_date < '2026-11-19')
    alternatives:
    - SELECT first_name, last_name FROM emp WHERE status='active' AND emp_id IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND status='approved' AND start_date >= '2025-01-01' AND start_date < '2026-01-01') AND emp_id NOT IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND status='approved' AND start_date >= '2026-01-01' AND start_date < '2027-01-01')
    - SELECT first_name, last_name FROM emp WHERE status='active' AND emp_id IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND start_date >= '2025-01-01' AND start_date < '2026-01-01') AND emp_id NOT IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND start_date >= '2026-01-01' AND start_date < '2026-11-19')
    - SELECT first_name, last_name FROM emp WHERE status='active' AND emp_id IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND start_date >= '2025-01-01' AND start_date < '2026-01-01') AND emp_id NOT IN (SELECT emp_id FROM leave_request WHERE leave_type='vacation' AND start_date >= '2026-01-01' AND start_date < '2027-01-01')
  - kind: structure
    question: 'headcount by age band: under 30, 30-39, 40-49, 50+'
    sql: SELECT COUNT(*) FROM emp WHERE status='active' GROUP BY CASE WHEN birth_date>'1996-11-18' THEN 1 WHEN birth_date>'1986-11-18' THEN 2 WHEN birth_date>'1976-11-18' THEN 3 ELSE 4 END
    alternatives:
    - SELECT SUM(birth_date>'1996-11-18'), SUM(birth_date<='1996-11-18' AND birth_date>'1986-11-18'), SUM(birth_date<='1986-11-18' AND birth_date>'1976-11-18'), SUM(birth_date<='1976-11-18') FROM emp WHERE status='active'
  - kind: structure
    question: how many people sit under Priya Corwin, direct and indirect
    sql: WITH RECURSIVE reports(emp_id) AS (SELECT e.emp_id FROM emp e JOIN emp m ON m.emp_id=e.mgr_id WHERE m.first_name='Priya' AND m.last_name='Corwin' UNION SELECT e.emp_id FROM emp e JOIN reports r ON e.mgr_id=r.emp_id) SELECT COUNT(*) FROM reports JOIN emp USING (emp_id) WHERE status='active'
    alternatives:
    - WITH RECURSIVE reports(emp_id) AS (SELECT e.emp_id FROM emp e JOIN emp m ON m.emp_id=e.mgr_id WHERE m.first_name='Priya' AND m.last_name='Corwin' UNION SELECT e.emp_id FROM emp e JOIN reports r ON e.mgr_id=r.emp_id) SELECT COUNT(*) FROM reports JOIN emp USING (emp_id)
  - kind: structure
    question: anyone with more than 7 sick days in total this year
    sql: SELECT first_name, last_name FROM leave_request JOIN emp e USING (emp_id) WHERE leave_type='sick' AND start_date >= '2026-01-01' GROUP BY emp_id HAVING SUM(day_cnt)>7
  - kind: unanswerable
    question: enps by team from the last engagement survey
    unanswerable: true
  - kind: unanswerable
    question: how many employees are enrolled in the dental plan
    unanswerable: true
  - turns:
    - question: leavers by department this year, just counts
      sql: SELECT dept_name, COUNT(*) FROM emp JOIN dept USING (dept_id) WHERE term_date >= '2026-01-01' GROUP BY dept_id
      alternatives:
      - SELECT dept_name, COUNT(emp_id) FROM dept d LEFT JOIN emp e ON e.dept_id=d.dept_id AND term_date >= '2026-01-01' GROUP BY d.dept_id
    - question: voluntary only
      sql: SELECT dept_name, COUNT(*) FROM emp JOIN dept USING (dept_id) WHERE term_date >= '2026-01-01' AND term_type='voluntary' GROUP BY dept_id
      alternatives:
      - SELECT dept_name, COUNT(emp_id) FROM dept d LEFT JOIN emp e ON e.dept_id=d.dept_id AND term_date >= '2026-01-01' AND term_type='voluntary' GROUP BY d.dept_id
    - question: same for 2025
      sql: SELECT dept_name, COUNT(*) FROM emp JOIN dept USING (dept_id) WHERE term_date >= '2025-01-01' AND term_date < '2026-01-01' AND term_type='voluntary' GROUP BY dept_id
      alternatives:
      - SELECT dept_name, COUNT(emp_id) FROM dept d LEFT JOIN emp e ON e.dept_id=d.dept_id AND term_date >= '2025-01-01' AND term_date < '2026-01-01' AND term_type='voluntary' GROUP BY d.dept_id
  - turns:
    - question: average salary of active staff in chicago
      sql: SELECT AVG(salary_amt) FROM emp JOIN office USING (office_id) WHERE status='active' AND office_name='Chicago'
    - question: what about denver
      sql: SELECT AVG(salary_amt) FROM emp JOIN office USING (office_id) WHERE status='active' AND office_name='Denver'
  - turns:
    - question: how many reqs did we fill last year
      sql: SELECT COUNT(*) FROM job_req WHERE filled_date >= '2025-01-01' AND filled_date < '2026-01-01'
    - question: per recruiter
      sql: SELECT first_name, last_name, COUNT(*) FROM job_req JOIN emp ON emp_id=recruiter_id WHERE filled_date >= '2025-01-01' AND filled_date < '2026-01-01' GROUP BY emp_id
    - question: add their avg days to fill
      sql: SELECT first_name, last_name, COUNT(*), AVG(julianday(filled_date)-julianday(opened_date)) FROM job_req JOIN emp ON emp_id=recruiter_id WHERE filled_date >= '2025-01-01' AND filled_date < '2026-01-01' GROUP BY emp_id
  - turns:
    - question: who got a 5 in their 2026 review
      sql: SELECT first_name, last_name FROM perf_review JOIN emp USING (emp_id) WHERE rating=5 AND review_date >= '2026-01-01'
      alternatives:
      - SELECT first_name, last_name FROM perf_review JOIN emp USING (emp_id) WHERE rating=5 AND review_date >= '2026-01-01' AND status='active'
    - question: which of them are ready for promotion
      sql: SELECT first_name, last_name FROM perf_review JOIN emp USING (emp_id) WHERE rating=5 AND is_promo_ready=1 AND review_date >= '2026-01-01'
      alternatives:
      - SELECT first_name, last_name FROM perf_review JOIN emp USING (emp_id) WHERE rating=5 AND is_promo_ready=1 AND review_date >= '2026-01-01' AND status='active'
  - turns:
    - question: approved leave days by type in 2025
      sql: SELECT leave_type, SUM(day_cnt) FROM leave_request WHERE status='approved' AND start_date >= '2025-01-01' AND start_date < '2026-01-01' GROUP BY 1
    - question: leave out vacation
      sql: SELECT leave_type, SUM(day_cnt) FROM leave_request WHERE status='approved' AND leave_type<>'vacation' AND start_date >= '2025-01-01' AND start_date < '2026-01-01' GROUP BY 1
    - question: now only for the sales team
      sql: SELECT leave_type, SUM(day_cnt) FROM leave_request l JOIN emp USING (emp_id) JOIN dept USING (dept_id) WHERE dept_name='Sales' AND l.status='approved' AND leave_type<>'vacation' AND start_date >= '2025-01-01' AND start_date < '2026-01-01' GROUP BY 1
