-- HR, monthly payroll, leave and recruiting of a mid-size firm; amounts are in dollars and salaries are annual.
-- snake_case singular names with abbreviations, declared keys, ISO dates; training_import is imported and has MM/DD/YYYY text dates.
CREATE TABLE office (office_id INTEGER PRIMARY KEY, office_name TEXT NOT NULL, state_code TEXT);
CREATE TABLE dept (dept_id INTEGER PRIMARY KEY, dept_name TEXT NOT NULL, division TEXT, cost_center TEXT);
CREATE TABLE job (job_id INTEGER PRIMARY KEY, job_title TEXT NOT NULL, dept_id INTEGER REFERENCES dept(dept_id), grade INTEGER, min_salary_amt INTEGER, max_salary_amt INTEGER);
CREATE TABLE emp (emp_id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, gender TEXT, birth_date TEXT, dept_id INTEGER REFERENCES dept(dept_id), job_id INTEGER REFERENCES job(job_id), office_id INTEGER REFERENCES office(office_id), mgr_id INTEGER REFERENCES emp(emp_id), emp_type TEXT, fte REAL, is_remote INTEGER, salary_amt INTEGER, hire_date TEXT, term_date TEXT, term_type TEXT, term_reason TEXT, status TEXT, emergency_phone TEXT, updated_at TEXT);
CREATE TABLE pay_run (pay_run_id INTEGER PRIMARY KEY, period_start TEXT, period_end TEXT, pay_date TEXT);
CREATE TABLE payslip (payslip_id INTEGER PRIMARY KEY, pay_run_id INTEGER NOT NULL REFERENCES pay_run(pay_run_id), emp_id INTEGER NOT NULL REFERENCES emp(emp_id), base_amt REAL, overtime_hrs INTEGER, overtime_amt REAL, bonus_amt REAL, gross_amt REAL, tax_amt REAL, net_amt REAL);
CREATE TABLE leave_request (leave_request_id INTEGER PRIMARY KEY, emp_id INTEGER NOT NULL REFERENCES emp(emp_id), approver_id INTEGER REFERENCES emp(emp_id), leave_type TEXT, requested_date TEXT, start_date TEXT, end_date TEXT, day_cnt INTEGER, status TEXT);
CREATE TABLE perf_review (perf_review_id INTEGER PRIMARY KEY, emp_id INTEGER NOT NULL REFERENCES emp(emp_id), reviewer_id INTEGER REFERENCES emp(emp_id), review_date TEXT, rating INTEGER, is_promo_ready INTEGER);
CREATE TABLE job_req (job_req_id INTEGER PRIMARY KEY, req_no TEXT UNIQUE, job_id INTEGER REFERENCES job(job_id), dept_id INTEGER REFERENCES dept(dept_id), recruiter_id INTEGER REFERENCES emp(emp_id), hiring_mgr_id INTEGER REFERENCES emp(emp_id), opened_date TEXT, filled_date TEXT, status TEXT, is_backfill INTEGER);
CREATE TABLE application (application_id INTEGER PRIMARY KEY, job_req_id INTEGER NOT NULL REFERENCES job_req(job_req_id), candidate_name TEXT, source TEXT, applied_date TEXT, status TEXT, offer_date TEXT, offer_amt INTEGER, updated_at TEXT);
CREATE TABLE training_import (row_id INTEGER PRIMARY KEY, emp_id INTEGER REFERENCES emp(emp_id), course_name TEXT, assigned_date TEXT, completed_date TEXT, duration_mins INTEGER, score INTEGER, cost_amt REAL);

CREATE TEMP TABLE hashes (n INTEGER PRIMARY KEY, a, b, c, d, e, f);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<3000)
INSERT INTO hashes SELECT n, (n+37)*(n+17)*2654435761%1000003, (n+23)*(n+79)*2246822519%999983, (n+59)*(n+5)*3266489917%999979, (n+31)*(n+73)*668265263%999961, (n+43)*(n+61)*374761393%999959, (n+101)*(n+3)*1597334677%999953 FROM s;

INSERT INTO office VALUES (1,'Chicago','IL'),(2,'Austin','TX'),(3,'Denver','CO'),(4,'Raleigh','NC');
INSERT INTO dept VALUES (1,'Engineering','Technology','CC100'),(2,'Sales','Commercial','CC200'),(3,'Customer Support','Commercial','CC210'),(4,'Operations','Corporate','CC300'),(5,'Marketing','Commercial','CC220'),(6,'Product','Technology','CC110'),(7,'Finance','Corporate','CC310'),(8,'Human Resources','Corporate','CC320');
INSERT INTO job SELECT n, json_extract('["Software Engineer","Account Executive","Support Agent","Operations Coordinator","Marketing Specialist","Product Analyst","Accountant","Recruiter","Senior Software Engineer","Key Account Manager","Support Specialist","Operations Planner","Brand Strategist","Product Manager","Financial Analyst","HR Business Partner","Engineering Director","Sales Director","Support Director","Operations Director","Marketing Director","Product Director","Finance Director","HR Director"]','$['||(n-1)||']'),
 1+(n-1)%8, 1+(n-1)/8, json_extract('[85,60,42,48,55,72,58,54]','$['||((n-1)%8)||']')*(1000+(n-1)/8*400), json_extract('[85,60,42,48,55,72,58,54]','$['||((n-1)%8)||']')*(1300+(n-1)/8*520) FROM hashes WHERE n<=24;
INSERT INTO job VALUES (25,'Chief Executive Officer',4,4,220000,300000);

WITH p AS (SELECT *, CASE WHEN n=1 THEN 4 WHEN n<=25 THEN 1+(n-2)%8 WHEN n<=28 THEN 8 ELSE 1+min(a%8,a/8%9) END AS dept_no,
 iif(n<=150,date('2013-02-01','+'||(b%4100)||' days'),date('2024-05-20','+'||((n-151)*10+b%10)||' days')) AS hired FROM hashes WHERE n<=241),
 q AS (SELECT *, CASE WHEN n=1 THEN 25 WHEN n<=9 THEN 16+dept_no WHEN n<=25 OR (n>28 AND c%4=0) THEN 8+dept_no ELSE dept_no END AS job_no,
 CASE WHEN n>28 AND d%100<34 THEN date(max(hired,'2024-05-20'),'+'||(35+e%875)||' days') END AS departure FROM p),
 r AS (SELECT *, CASE WHEN departure<='2026-11-18' THEN departure END AS terminated, n>28 AND f%9=0 AS is_part_time FROM q)
INSERT INTO emp SELECT n,
 json_extract('["Maya","Owen","Priya","Caleb","Elena","Marcus","Tessa","Diego","Naomi","Felix","Ingrid","Tariq","Joanna","Wesley","Keiko","Anton","Lucia","Rohan"]','$['||(n%18)||']'),
 json_extract('["Ashby","Bellamy","Corwin","Delgado","Eastman","Fenwick","Galloway","Hartwell","Ibarra","Joshi","Kimura","Lockhart","Mbeki","Norcross","Okafor","Prewitt","Quill","Rasmus","Sandoval"]','$['||(n%19)||']'),
 CASE WHEN a/72%40=0 THEN NULL WHEN n%2=0 THEN 'F' ELSE 'M' END, date(hired,'-'||(8000+c/4%9500)||' days'), dept_no, job_no, 1+min(e/875%4,f/9%5),
 CASE WHEN n=1 THEN NULL WHEN n<=9 THEN 1 WHEN n<=25 THEN dept_no+1 ELSE dept_no+1+8*min(2,d/100%5) END,
 CASE WHEN is_part_time THEN 'part_time' WHEN n>150 AND f%9=1 THEN 'fixed_term' ELSE 'full_time' END, iif(is_part_time,0.6,1.0), b/4100%4=0,
 (min_salary_amt+(max_salary_amt-min_salary_amt)*(f/45%1080)/1000)*iif(is_part_time,6,10)/100*10, hired, terminated,
 CASE WHEN terminated IS NOT NULL THEN iif(b/7%10<7,'voluntary','involuntary') END,
 CASE WHEN terminated IS NOT NULL THEN json_extract('["Better offer","Better offer","Better offer","Career change","Relocation","Work-life balance","Work-life balance","Performance","Performance","Restructuring"]','$['||(b/7%10)||']') END,
 iif(terminated IS NULL,'active','terminated'), CASE WHEN c/11%14>0 THEN printf('555-01%02d',n%100) END, datetime('2026-11-18','-'||a||' seconds')
FROM r JOIN job ON job_id=job_no;
UPDATE emp SET first_name='Elena', last_name='Joshi' WHERE emp_id=120;
UPDATE emp SET first_name='Owen', last_name='Quill' WHERE emp_id IN (77,163);

INSERT INTO pay_run SELECT n, date('2024-04-01','+'||n||' months'), date('2024-05-01','+'||n||' months','-1 day'), date('2024-04-28','+'||n||' months') FROM hashes WHERE n<=30;
WITH p AS (SELECT pay_run_id, emp_id, salary_amt*(1000-30*(2026-substr(pay_date,1,4)))/120 AS base, iif(dept_id IN (1,3,4) AND emp_id>25 AND a%4=0,1+b%(26-dept_id*2),0) AS hrs, salary_amt*150/2080 AS rate,
 CASE WHEN substr(pay_date,6,2)='03' THEN salary_amt*(2+c%7) WHEN dept_id=2 AND pay_run_id%3=0 THEN 50000+d%400000 ELSE 0 END AS bonus, 18+salary_amt/15000 AS tax_pct
 FROM pay_run JOIN emp ON hire_date<=pay_date AND (term_date IS NULL OR term_date>=period_start) JOIN hashes ON n=1+(emp_id*31+pay_run_id*977)%3000),
 g AS (SELECT *, base+hrs*rate+bonus AS gross FROM p)
INSERT INTO payslip SELECT row_number() OVER (ORDER BY pay_run_id,emp_id), pay_run_id, emp_id, base/100.0, hrs, hrs*rate/100.0, bonus/100.0, gross/100.0, gross*tax_pct/100/100.0, (gross-gross*tax_pct/100)/100.0 FROM g;

WITH l AS (SELECT *, 1+min(a%241,a/241%420) AS emp_no, date('2024-05-20','+'||(n*136/3000*7+b%5)||' days') AS first_day,
 CASE WHEN c%100<58 THEN 'vacation' WHEN c%100<86 THEN 'sick' WHEN c%100<95 THEN 'personal' WHEN c%100<98 THEN 'unpaid' ELSE 'bereavement' END AS kind FROM hashes),
 m AS (SELECT *, iif(kind='vacation',1+d%10,1+d%3) AS days, date(first_day,'-'||iif(kind='sick',0,3+e%50)||' days') AS requested FROM l)
INSERT INTO leave_request SELECT row_number() OVER (ORDER BY requested,n), emp_id, mgr_id, kind, requested, first_day, date(first_day,'+'||(days-1+(b%5+days-1)/5*2)||' days'), days,
 CASE WHEN kind='sick' THEN 'approved' WHEN first_day>'2026-11-18' AND f%3=0 THEN 'pending' WHEN f%20=1 THEN 'rejected' WHEN f%20=2 THEN 'cancelled' ELSE 'approved' END
FROM m JOIN emp ON emp_id=emp_no WHERE requested<='2026-11-18' AND requested>=hire_date AND (term_date IS NULL OR term_date>date(first_day,'+14 days')) AND emp_id%47>0;

WITH y(year_no) AS (VALUES (2024),(2025),(2026))
INSERT INTO perf_review (emp_id,reviewer_id,review_date,rating,is_promo_ready)
SELECT emp_id, mgr_id, date(year_no||'-09-08','+'||(a%21)||' days'), json_extract('[1,2,2,3,3,3,3,3,3,3,4,4,4,4,4,5,5]','$['||(b%17)||']'), b%17>9 AND c%3=0
FROM y JOIN emp ON emp_id>1 AND hire_date<year_no||'-06-01' AND (term_date IS NULL OR term_date>year_no||'-10-01') JOIN hashes ON n=emp_id+(year_no-2023)*500 WHERE d%25>0;

WITH r AS (SELECT *, 1+min(a%8,a/8%9) AS dept_no, date('2024-05-20','+'||((n-1)*8+b%7)||' days') AS opened FROM hashes WHERE n<=114),
 s AS (SELECT *, date(opened,'+'||(28+c%60+dept_no*2)||' days') AS filled FROM r),
 t AS (SELECT *, CASE WHEN d%9=0 THEN 'cancelled' WHEN filled>'2026-11-18' OR (n>85 AND d%5=1) THEN 'open' ELSE 'filled' END AS state FROM s)
INSERT INTO job_req SELECT n, 'REQ-'||(1000+n), dept_no+8*(e%3=0), dept_no, 26+min(f%3,f/3%4), dept_no+1, opened, CASE WHEN state='filled' THEN filled END, state, e/3%5<2 FROM t;
WITH p AS (SELECT h.*, r.*, j.min_salary_amt, date(opened_date,'+'||(b%21)||' days') AS applied,
 CASE WHEN n<=114 AND r.status='filled' THEN 'hired' WHEN r.status='open' AND c%5<3 THEN iif(c%5=0,'interview','screening') WHEN r.status='filled' AND c%55=0 THEN 'offer_declined' WHEN c%11=1 THEN 'withdrawn' ELSE 'rejected' END AS state
 FROM hashes h JOIN job_req r ON job_req_id=iif(n<=114,n,1+min(a%114,a/114%260)) JOIN job j USING (job_id) WHERE n<=2000 AND job_req_id<>113)
INSERT INTO application SELECT row_number() OVER (ORDER BY applied,n), job_req_id,
 json_extract('["Alma","Boris","Celia","Dev","Esme","Farid","Gwen","Hugo","Isla","Jamal","Kira","Leon","Mina"]','$['||(d%13)||']')||' '||char(65+d/13%20)||'. '||json_extract('["Thorne","Underhill","Vance","Whitlock","Yarrow","Zeller","Amari","Birch","Crane","Dunmore","Ellery"]','$['||(e%11)||']'),
 json_extract('["Job board","Careers site","Social media","Referral","Agency","Campus"]','$['||iif(state='hired',f%6,min(f%6,f/6%7))||']'), applied, state,
 CASE state WHEN 'hired' THEN date(filled_date,'-'||(1+e%4)||' days') WHEN 'offer_declined' THEN date(filled_date,'-7 days') END,
 CASE WHEN state IN ('hired','offer_declined') THEN min_salary_amt+e/11%140*100 END, coalesce(filled_date,applied)||' 17:00:00' FROM p WHERE applied<='2026-11-18';

WITH t AS (SELECT *, 1+f%241 AS emp_no, min(d%6,e%8) AS course, date('2024-05-20','+'||(n*910/1300)||' days') AS assigned FROM hashes WHERE n<=1300),
 u AS (SELECT *, CASE WHEN a%8>0 THEN date(assigned,'+'||(1+b%(20+course*7))||' days') END AS completed FROM t),
 v AS (SELECT *, coalesce(completed<=coalesce(term_date,'2026-11-18'),0) AS is_done FROM u JOIN emp ON emp_id=emp_no WHERE assigned>=hire_date AND (term_date IS NULL OR term_date>assigned))
INSERT INTO training_import SELECT row_number() OVER (ORDER BY n), emp_id, json_extract('["Security Awareness","Code of Conduct","Data Privacy","Workplace Safety","Leadership Essentials","Negotiation Skills"]','$['||course||']'),
 strftime('%m/%d/%Y',assigned), CASE WHEN is_done THEN strftime('%m/%d/%Y',completed) END, CASE WHEN is_done THEN 30+course*45+c%40 END, CASE WHEN is_done THEN 60+c/40%41 END, json_extract('[25,15,40,60,450,320]','$['||course||']') FROM v;
DROP TABLE hashes;

CREATE VIEW v_dept_headcount AS
SELECT d.dept_name, COUNT(*) AS headcount, SUM(e.fte) AS total_fte FROM emp e JOIN dept d ON d.dept_id=e.dept_id WHERE e.status='active' GROUP BY d.dept_id;
