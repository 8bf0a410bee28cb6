-- A driving school with four branches: learners, lessons, driving tests, payments and fleet servicing.
-- snake_case names, declared keys, ISO 8601 dates and timestamps, 0/1 flags, money in decimal currency units.
CREATE TABLE branches (branch_id INTEGER PRIMARY KEY, name TEXT NOT NULL, region TEXT NOT NULL, opened_on DATE NOT NULL);
CREATE TABLE instructors (instructor_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, branch_id INTEGER NOT NULL REFERENCES branches(branch_id), mentor_id INTEGER REFERENCES instructors(instructor_id), grade TEXT NOT NULL, hired_on DATE NOT NULL, left_on DATE, hourly_pay DECIMAL(6,2) NOT NULL, updated_at TIMESTAMP);
CREATE TABLE vehicles (vehicle_id INTEGER PRIMARY KEY, registration TEXT NOT NULL UNIQUE, model TEXT NOT NULL, transmission TEXT NOT NULL, fuel_type TEXT NOT NULL, branch_id INTEGER NOT NULL REFERENCES branches(branch_id), purchased_on DATE NOT NULL, purchase_price DECIMAL(8,2) NOT NULL, has_dashcam BOOLEAN NOT NULL);
CREATE TABLE learners (learner_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, date_of_birth DATE NOT NULL, phone TEXT, branch_id INTEGER NOT NULL REFERENCES branches(branch_id), lead_source TEXT, registered_on DATE NOT NULL, status TEXT NOT NULL, has_student_discount BOOLEAN NOT NULL, updated_at TIMESTAMP);
CREATE TABLE lesson_types (lesson_type_id INTEGER PRIMARY KEY, name TEXT NOT NULL, list_hourly_rate DECIMAL(6,2) NOT NULL);
CREATE TABLE lessons (lesson_id INTEGER PRIMARY KEY, learner_id INTEGER NOT NULL REFERENCES learners(learner_id), instructor_id INTEGER NOT NULL REFERENCES instructors(instructor_id), vehicle_id INTEGER NOT NULL REFERENCES vehicles(vehicle_id), lesson_type_id INTEGER NOT NULL REFERENCES lesson_types(lesson_type_id), booked_on DATE NOT NULL, starts_at TIMESTAMP NOT NULL, duration_minutes INTEGER NOT NULL, hourly_rate DECIMAL(6,2) NOT NULL, status TEXT NOT NULL, distance_km REAL, learner_rating INTEGER, updated_at TIMESTAMP);
CREATE TABLE driving_tests (test_id INTEGER PRIMARY KEY, learner_id INTEGER NOT NULL REFERENCES learners(learner_id), instructor_id INTEGER REFERENCES instructors(instructor_id), test_type TEXT NOT NULL, attempt_number INTEGER NOT NULL, test_centre TEXT NOT NULL, booked_on DATE NOT NULL, test_date DATE NOT NULL, result TEXT, minor_faults INTEGER);
CREATE TABLE payments (payment_id INTEGER PRIMARY KEY, learner_id INTEGER NOT NULL REFERENCES learners(learner_id), paid_on DATE NOT NULL, amount DECIMAL(8,2) NOT NULL, method TEXT NOT NULL, is_refunded BOOLEAN NOT NULL);
CREATE TABLE service_jobs (job_id INTEGER PRIMARY KEY, vehicle_id INTEGER NOT NULL REFERENCES vehicles(vehicle_id), garage TEXT NOT NULL, dropped_off_on DATE NOT NULL, collected_on DATE);
CREATE TABLE service_job_lines (job_id INTEGER NOT NULL REFERENCES service_jobs(job_id), line_number INTEGER NOT NULL, item TEXT NOT NULL, quantity INTEGER NOT NULL, unit_cost DECIMAL(7,2) NOT NULL, PRIMARY KEY (job_id, line_number));

CREATE TEMP TABLE hashes (n INTEGER PRIMARY KEY, a, b, c, d, e, f, g, h);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<14000), q(n,x) AS (SELECT n,(n*n*7919+n*104729)%1000003 FROM s)
INSERT INTO hashes SELECT n, x*2654435761%4294967296/65536, x*2246822519%4294967296/65536, x*3266489917%4294967296/65536, x*668265263%4294967296/65536, x*374761393%4294967296/65536, x*1597334677%4294967296/65536, x*3812015801%4294967296/65536, x*2869860233%4294967296/65536 FROM q;

INSERT INTO branches VALUES (1,'Ashwick','North','2011-04-04'),(2,'Brindlemoor','North','2015-09-01'),(3,'Calder Vale','South','2019-02-11'),(4,'Dunmere','South','2023-06-05');
INSERT INTO lesson_types VALUES (1,'Standard',36),(2,'Manoeuvres',38),(3,'Motorway',44),(4,'Night driving',42),(5,'Mock test',46),(6,'Towing',55);
INSERT INTO instructors SELECT n,
 '["Moira","Tariq","Helen","Owen","Priya","Callum","Ines","Dev","Sam","Greta","Sam","Noor","Felix","Bea","Rhys","Yasmin","Colm","Lotte"]'->>(n-1),
 '["Tennant","Rahim","Voss","Pryce","Nandra","Reeve","Duarte","Malik","Holt","Lindqvist","Holt","Haddad","Oyelaran","Marsh","Bevan","Kaya","Devlin","Brandt"]'->>(n-1),
 (n-1)%4+1, CASE WHEN n>12 THEN n-8 WHEN n>4 THEN (n-1)%4+1 END, CASE WHEN n<5 THEN 'senior' WHEN n>16 THEN 'trainee' ELSE 'qualified' END,
 CASE WHEN n>16 THEN date('2026-07-20','+'||(a%40)||' days') ELSE date('2023-06-05','+'||(n*14+a%12)||' days') END,
 CASE n WHEN 14 THEN '2025-08-29' WHEN 15 THEN '2026-02-27' END, CASE WHEN n<5 THEN 23 WHEN n>16 THEN 14 ELSE 18 END+b%12*0.25,'2026-09-01 06:00:00' FROM hashes WHERE n<=18;
INSERT INTO vehicles SELECT n,'DS'||(20+n)||' '||char(65+a%26,65+b%26,65+c%26),'["Corvo Mini","Halden S2","Tessel Go","Corvo Volt","Halden Eco"]'->>(n%5),
 CASE WHEN n%5>2 THEN 'automatic' ELSE 'manual' END,'["petrol","diesel","petrol","electric","hybrid"]'->>(n%5),(n-1)%4+1,date('2023-06-10','+'||(d%250)||' days'),14500+e%110*100,f%3>0 FROM hashes WHERE n<=17;
INSERT INTO learners SELECT n,
 '["Amy","Ben","Chloe","Dylan","Ella","Farid","Grace","Harvey","Isla","Jonah","Kiran","Leah","Mason","Nia","Oscar","Poppy","Quinn","Rosa","Seth","Tara","Umar","Vera","Will","Zara","Aled","Bryony","Cai","Dina","Ewan"]'->>((n-31*(n%55=0))*12%29),
 '["Abbot","Birch","Cole","Dunn","Ennis","Frost","Gale","Hurst","Iqbal","Joyce","Kemp","Lowe","Mensah","Nash","Okoro","Pike","Quill","Rowe","Sandhu","Thorne","Upton","Vance","Webb","Yates","Zelnik","Arden","Blythe","Crane","Doyle","Eames","Finch"]'->>((n-31*(n%55=0))*7%31),
 date('2024-03-01',(day_offset-6230-c%1500-CASE WHEN c%5=0 THEN d%8000 ELSE 0 END)||' days'), CASE WHEN d%14>0 THEN '07700 900'||printf('%03d',n) END,
 '[1,1,1,1,2,2,2,3,3,4]'->>(e%10),'["google","google","google","friend","friend","instagram","instagram","flyer","college fair",null]'->>(f%10),
 date('2024-03-01','+'||day_offset||' days'),'active',g%10<3,'2026-09-15 23:00:00'
 FROM (SELECT *, min(928,n*(2800-n)*929/(440*2360)-2+h%3) day_offset FROM hashes WHERE n<=440);

WITH planned AS (SELECT l.learner_id,l.branch_id,l.registered_on,l.has_student_discount,p.b pb,p.c pc,x.*,
 date(l.registered_on,'+'||(2+p.d%12+(k.n-1)*(7+p.e%6)+x.a%5)||' days') lesson_date
 FROM learners l JOIN hashes p ON p.n=l.learner_id+500 JOIN hashes k ON k.n<=CASE WHEN p.a%16=0 THEN 0 ELSE 2+p.f%24 END JOIN hashes x ON x.n=l.learner_id*30+k.n),
assigned AS (SELECT *, CASE WHEN strftime('%w',lesson_date)='0' AND h%3>0 THEN date(lesson_date,'-1 day') ELSE lesson_date END dt,
 branch_id+4*('[0,0,1,1,1,2,2,3]'->>(CASE WHEN b%12=0 THEN c ELSE pb END%8)) teacher_id,'[1,1,1,1,1,1,1,2,2,3,4,5,5]'->>(d%13) type_id FROM planned),
dated AS (SELECT *, max(registered_on,date(dt,'-'||(1+e%19)||' days')) booked, CASE WHEN f%100<6+branch_id THEN 'cancelled' WHEN dt>='2026-09-16' THEN 'scheduled' WHEN f%100<12+branch_id THEN 'no_show' ELSE 'completed' END state,'[60,60,60,90,90,120]'->>(g%6) minutes FROM assigned)
INSERT INTO lessons SELECT row_number() OVER (ORDER BY booked,n),learner_id,CASE WHEN dt>i.left_on THEN dated.branch_id ELSE teacher_id END,dated.branch_id+4*(pc%4),type_id,booked,
 dt||printf(' %02d:%02d:00',CASE WHEN type_id=4 THEN 19+h%2 ELSE '[8,9,10,10,11,12,13,14,15,16,16,16,17,17]'->>(h%14) END,c%2*30),minutes,
 list_hourly_rate-2*(2026-substr(dt,1,4))-3*has_student_discount,state,CASE WHEN state='completed' THEN minutes*(20+b%25+30*(type_id=3))/6/10.0 END,
 CASE WHEN state='completed' AND a%7<4 THEN '[2,3,3,4,4,4,5,5,5,5,5]'->>(c%11) END,min(dt,'2026-09-15')||' 22:00:00'
 FROM dated JOIN lesson_types ON lesson_type_id=type_id JOIN instructors i ON i.instructor_id=teacher_id WHERE booked<='2026-09-16';

WITH RECURSIVE progress AS (SELECT learner_id,min(starts_at) first_at,max(starts_at) last_at,count(*) lesson_count FROM lessons GROUP BY 1),
attempts(learner_id,kind,attempt,dt,seed) AS (
 SELECT learner_id,'theory',1,date(first_at,'+25 days'),learner_id*9+2000 FROM progress WHERE lesson_count>3
 UNION ALL SELECT learner_id,'practical',1,date(last_at,'+20 days'),learner_id*9+7000 FROM progress WHERE lesson_count>8 AND last_at<'2026-09-14'
 UNION ALL SELECT learner_id,kind,attempt+1,date(dt,'+'||CASE kind WHEN 'theory' THEN 14 ELSE 30+b%40 END||' days'),seed+1 FROM attempts JOIN hashes ON n=seed WHERE a%100>=CASE kind WHEN 'theory' THEN 70 ELSE 54 END AND attempt<3 AND dt<'2026-09-16')
INSERT INTO driving_tests SELECT row_number() OVER (ORDER BY dt,seed),learner_id,
 CASE WHEN kind='practical' THEN (SELECT instructor_id FROM lessons s WHERE s.learner_id=t.learner_id ORDER BY starts_at DESC LIMIT 1) END,kind,attempt,
 '["Elmfield","Elmfield","Kiln Road","Kiln Road","Oxmoor","Westgate","Elmfield"]'->>(c%7),min('2026-09-15',date(dt,'-'||CASE WHEN kind='theory' THEN 5+d%9 WHEN attempt=1 THEN 25+d%50 ELSE 14+d%15 END||' days')),dt,
 CASE WHEN dt>='2026-09-16' THEN NULL WHEN a%100<CASE kind WHEN 'theory' THEN 70 ELSE 54 END THEN 'pass' ELSE 'fail' END,
 CASE WHEN kind='practical' AND dt<'2026-09-16' THEN e%9+CASE WHEN a%100<54 THEN 0 ELSE 3+f%8 END END FROM attempts t JOIN hashes ON n=seed;
DELETE FROM driving_tests WHERE test_type='practical' AND learner_id NOT IN (SELECT learner_id FROM driving_tests WHERE test_type='theory' AND result='pass');
UPDATE learners SET status=CASE WHEN learner_id IN (SELECT learner_id FROM driving_tests WHERE test_type='practical' AND result='pass') THEN 'passed'
 WHEN registered_on>'2026-07-15' OR learner_id IN (SELECT learner_id FROM lessons WHERE starts_at>'2026-07-15' UNION SELECT learner_id FROM driving_tests WHERE result IS NULL) THEN 'active' WHEN learner_id%5=0 THEN 'paused' ELSE 'dropped_out' END;

INSERT INTO payments SELECT row_number() OVER (ORDER BY paid_on,n),learner_id,paid_on,amount,'["card","card","card","card","bank_transfer","bank_transfer","cash","gift_voucher","cash"]'->>(a%9),b%45=0
 FROM (SELECT learner_id,date(max(starts_at)) paid_on,sum(hourly_rate*duration_minutes/60.0) amount,min(lesson_id) seed FROM lessons WHERE status='completed' GROUP BY learner_id,substr(starts_at,1,7)) JOIN hashes ON n=seed+6000 WHERE c%25>0;
INSERT INTO service_jobs SELECT n,1+min(a%16,b%20),'["Hartop Motors","Hartop Motors","Quickfix Autos","Lane End Garage"]'->>(c%4),date('2024-03-01','+'||(n*6+d%3-3)||' days'),CASE WHEN n<153 THEN date('2024-03-01','+'||(n*6+d%3-3+e%3*(1+c%4))||' days') END FROM hashes WHERE n<=154;
INSERT INTO service_job_lines SELECT job_id,k.n,'["Labour","Tyre","Brake pads","Oil and filter","Wiper blades","Dual controls","Bodywork"]'->>CASE k.n WHEN 1 THEN 0 ELSE 1+(j.f+k.n)%6 END,
 CASE WHEN k.n=1 OR (j.f+k.n)%6=0 THEN 1+x.a%4 ELSE 1 END,('[55,72,64,48,14,190,260]'->>CASE k.n WHEN 1 THEN 0 ELSE 1+(j.f+k.n)%6 END)+x.b%40*0.25
 FROM service_jobs JOIN hashes j ON j.n=job_id JOIN hashes k ON k.n<=2+j.g%3 JOIN hashes x ON x.n=9000+job_id*5+k.n;
DROP TABLE hashes;

CREATE VIEW v_instructor_monthly_hours AS SELECT instructor_id,date(starts_at,'start of month') AS month_start,count(*) AS lesson_count,sum(duration_minutes)/60.0 AS hours_taught FROM lessons WHERE status='completed' GROUP BY 1,2;
