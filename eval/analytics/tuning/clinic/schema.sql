-- A group of outpatient clinics: appointments, treatments, bills and payments, up to 2026-07-15.
-- Plural snake_case names, declared keys, ISO dates and timestamps, decimal money.
CREATE TABLE clinics (id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT NOT NULL, room_count INTEGER NOT NULL, opened_on DATE NOT NULL);
CREATE TABLE insurers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, coverage_percent INTEGER NOT NULL, payment_terms_days INTEGER NOT NULL);
CREATE TABLE practitioners (id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, specialty TEXT NOT NULL,
  clinic_id INTEGER NOT NULL REFERENCES clinics(id), supervisor_id INTEGER REFERENCES practitioners(id),
  hired_on DATE NOT NULL, left_on DATE, is_part_time BOOLEAN NOT NULL);
CREATE TABLE patients (id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, date_of_birth DATE NOT NULL,
  sex TEXT NOT NULL, email TEXT, home_clinic_id INTEGER NOT NULL REFERENCES clinics(id), insurer_id INTEGER REFERENCES insurers(id),
  referral_source TEXT, registered_on DATE NOT NULL, sms_opt_in BOOLEAN NOT NULL, updated_at TIMESTAMP NOT NULL);
CREATE TABLE treatments (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, name TEXT NOT NULL, category TEXT NOT NULL,
  list_price DECIMAL(10,2) NOT NULL, unit_cost DECIMAL(10,2) NOT NULL);
CREATE TABLE appointments (id INTEGER PRIMARY KEY, patient_id INTEGER NOT NULL REFERENCES patients(id),
  practitioner_id INTEGER NOT NULL REFERENCES practitioners(id), clinic_id INTEGER NOT NULL REFERENCES clinics(id),
  booked_at TIMESTAMP NOT NULL, scheduled_at TIMESTAMP NOT NULL, duration_minutes INTEGER NOT NULL, booking_channel TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('scheduled','completed','cancelled','no_show')), cancellation_reason TEXT,
  checked_in_at TIMESTAMP, started_at TIMESTAMP, updated_at TIMESTAMP NOT NULL);
CREATE TABLE appointment_treatments (id INTEGER PRIMARY KEY, appointment_id INTEGER NOT NULL REFERENCES appointments(id),
  treatment_id INTEGER NOT NULL REFERENCES treatments(id), quantity INTEGER NOT NULL, unit_price DECIMAL(10,2) NOT NULL);
CREATE TABLE bills (id INTEGER PRIMARY KEY, bill_number TEXT NOT NULL UNIQUE, appointment_id INTEGER NOT NULL REFERENCES appointments(id),
  patient_id INTEGER NOT NULL REFERENCES patients(id), insurer_id INTEGER REFERENCES insurers(id), issued_on DATE NOT NULL,
  due_on DATE NOT NULL, discount_amount DECIMAL(10,2) NOT NULL, total_amount DECIMAL(10,2) NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('open','partially_paid','paid','written_off','void')), updated_at TIMESTAMP NOT NULL);
CREATE TABLE payments (id INTEGER PRIMARY KEY, bill_id INTEGER NOT NULL REFERENCES bills(id), paid_on DATE NOT NULL,
  amount DECIMAL(10,2) NOT NULL, payer_type TEXT NOT NULL, method TEXT NOT NULL);

-- Seven deterministic hashes in the range 0..65535 for each row number n.
CREATE TABLE seed_hashes (n INTEGER PRIMARY KEY, h1, h2, h3, h4, h5, h6, h7);
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 6000)
INSERT INTO seed_hashes SELECT n, k * 2654435761 % 4294967296 / 65536, k * 2246822519 % 4294967296 / 65536,
  k * 3266489917 % 4294967296 / 65536, k * 668265263 % 4294967296 / 65536, k * 374761393 % 4294967296 / 65536,
  k * 1540483477 % 4294967296 / 65536, k * 3432918353 % 4294967296 / 65536
FROM (SELECT n, n * n * n % 1000003 + n * 131 AS k FROM numbers);

INSERT INTO clinics VALUES (1,'Riverside','Aldermouth',9,'2011-04-04'),(2,'Northgate','Aldermouth',6,'2015-09-14'),
  (3,'Elm Park','Brindlow',5,'2018-02-05'),(4,'Harbour View','Corwick',4,'2020-10-12'),(5,'Millbrook','Dunsley',3,'2023-06-05');
INSERT INTO insurers VALUES (1,'Bluefern Health',80,30),(2,'Oakhollow Mutual',70,45),(3,'Tessaly Care',90,30),(4,'Larkmoor Assurance',60,60),(5,'Quillon Medical',75,45);
INSERT INTO practitioners VALUES
  (1,'Helen','Okafor','General Practice',1,NULL,'2011-04-04',NULL,0),(2,'Marcus','Lindqvist','Physiotherapy',1,1,'2013-08-19',NULL,0),
  (3,'Priya','Raman','General Practice',2,1,'2015-09-14',NULL,0),(4,'Tomas','Brandt','Dermatology',1,1,'2016-01-11',NULL,0),
  (5,'Anna','Reid','General Practice',3,3,'2018-02-05',NULL,0),(6,'Yusuf','Demirel','Physiotherapy',2,2,'2019-05-06',NULL,0),
  (7,'Clara','Voss','General Practice',4,3,'2020-10-12',NULL,0),(8,'Owen','Pritchett','Cardiology',1,1,'2017-03-20',NULL,1),
  (9,'Mei','Tanabe','Podiatry',3,2,'2021-07-05',NULL,1),(10,'Anna','Reid','Physiotherapy',5,2,'2023-06-05',NULL,0),
  (11,'Felix','Moreau','Dermatology',2,4,'2022-02-14','2025-08-29',0),(12,'Nadia','Haddow','General Practice',5,3,'2024-09-02',NULL,1),
  (13,'Callum','Ferris','Physiotherapy',4,2,'2025-03-03',NULL,0),(14,'Ines','Carvalho','Dermatology',3,4,'2025-10-06',NULL,1),
  (15,'Jonah','Whitlock','Podiatry',2,9,'2026-07-13',NULL,0);
INSERT INTO treatments VALUES
  (1,'GP01','Standard consultation','Consultation',65,21),(2,'GP02','Blood test','Diagnostics',38.5,14.2),(3,'GP03','Flu vaccine','Vaccination',24,11.5),(4,'GP04','Travel vaccine','Vaccination',72,43),
  (5,'PH01','Physiotherapy session','Therapy',58,24),(6,'PH02','Sports massage','Therapy',45,17.5),(7,'PH03','Dry needling','Therapy',32.5,8),(8,'PH04','Joint injection','Procedure',145,56),
  (9,'DE01','Skin consultation','Consultation',120,39),(10,'DE02','Cryotherapy','Procedure',85,19),(11,'DE03','Mole removal','Procedure',260,94),(12,'DE04','Skin biopsy','Diagnostics',175,88),
  (13,'CA01','Cardiac consultation','Consultation',180,66),(14,'CA02','ECG','Diagnostics',75,16),(15,'CA03','Echocardiogram','Diagnostics',310,128),(16,'CA04','Holter monitoring','Diagnostics',195,61),
  (17,'PO01','Foot assessment','Consultation',52,20),(18,'PO02','Verruca treatment','Procedure',41,12),(19,'PO03','Gait analysis','Diagnostics',95,27),(20,'PO04','Nail surgery','Procedure',285,102),
  (21,'DE05','Patch testing','Diagnostics',210,97),(22,'PH05','Hydrotherapy','Therapy',68,37);

INSERT INTO patients
SELECT n, first_name, last_name, date('1940-01-01', '+' || (h3 % 29500) || ' days'), CASE WHEN h1 % 30 < 16 THEN 'female' ELSE 'male' END,
  CASE WHEN h4 % 9 > 0 THEN lower(first_name || '.' || last_name) || n || '@example.com' END,
  CAST(substr('11111222233445', h5 % 14 + 1, 1) AS INTEGER), NULLIF(CAST(substr('0000011111222334450', h6 % 19 + 1, 1) AS INTEGER), 0),
  CASE WHEN h7 % 20 < 7 THEN 'word_of_mouth' WHEN h7 % 20 < 12 THEN 'web_search' WHEN h7 % 20 < 15 THEN 'doctor_referral' WHEN h7 % 20 < 17 THEN 'social_media' WHEN h7 % 20 = 17 THEN 'employer' END,
  registered_on, h4 / 9 % 10 < 7, registered_on || ' 17:30:00'
FROM (SELECT *,
  trim(substr('Alice BethanCarmenDina  Elsa  Farah Greta Hana  Iris  Julia Keira Lena  Maya  Nora  Olive Rosa  Adam  Bruno Colin Dev   Emil  Frank Gavin Hugo  Ivan  Jamal Kenji Liam  Mateo Noel', h1 % 30 * 6 + 1, 6)) AS first_name,
  trim(substr('Abbot Baird Cole  Dunn  EkbergFarrowGale  HollisIbarraJessopKovac LowellMarsh Novak Oakes Pike  Quill Rowe  SandhuThorneUpton Vance Wilde Yates ZellerAmos  Birch Crane Doyle Eames Frost Garza Hurst Innes Joshi Keane Lund  Mbeki Nash  Ortiz Penn', h2 % 41 * 6 + 1, 6)) AS last_name,
  CASE WHEN n <= 300 THEN date('2023-06-05', '+' || (n * 7 / 10) || ' days') ELSE date('2024-01-02', '+' || ((n - 300) * 920 / 600 + h2 / 41 % 4) || ' days') END AS registered_on
  FROM seed_hashes WHERE n <= 900);

-- day_offset counts from Monday 2024-01-08; Sunday slots and most Saturday slots move to a weekday.
WITH offsets AS (SELECT *, n * 965 / 4700 + n * (4700 - n) / 130000 AS day_offset FROM seed_hashes WHERE n <= 4700),
slots AS (SELECT *, date('2024-01-08', '+' || (day_offset - CASE WHEN day_offset % 7 = 6 THEN 6 - h1 % 2 WHEN day_offset % 7 = 5 AND h1 % 3 > 0 THEN 2 + h1 % 4 ELSE 0 END) || ' days') AS visit_date,
  1 + h2 * (h2 + 50000) / 115536 * 14 / 65536 AS candidate_id,
  1 + h3 * (h3 + 65536) / 131072 * min(900, 295 + max(0, day_offset - 45) * 600 / 922) / 65536 AS patient_id FROM offsets),
visits AS (SELECT s.*, p.id AS practitioner_id, CASE WHEN h4 % 12 = 0 THEN t.home_clinic_id ELSE p.clinic_id END AS clinic_id, t.registered_on,
  datetime(visit_date, '+' || (480 + CAST(substr('01112223456677889', h5 % 17 + 1, 1) AS INTEGER) * 60 + h5 / 17 % 4 * 15) || ' minutes') AS scheduled_at,
  CASE WHEN h6 % 100 < 11 THEN 'cancelled' WHEN visit_date >= '2026-07-15' THEN 'scheduled' WHEN h6 % 100 < 15 + p.clinic_id + (h7 % 10 < 4) * 2 THEN 'no_show' ELSE 'completed' END AS status,
  CASE p.specialty WHEN 'General Practice' THEN 15 WHEN 'Physiotherapy' THEN 45 ELSE 30 END + (h4 / 12 % 4 = 0) * 15 AS duration_minutes
  FROM slots s JOIN practitioners c ON c.id = candidate_id JOIN patients t ON t.id = patient_id
  JOIN practitioners p ON p.id = CASE WHEN visit_date BETWEEN c.hired_on AND coalesce(c.left_on, '9999-12-31') THEN c.id ELSE c.supervisor_id END
  WHERE visit_date < '2026-07-22' OR h1 % 3 = 0),
bookings AS (SELECT *, datetime(max(registered_on, min(date(visit_date, '-' || (1 + h1 / 7 % 6 * (h1 / 53 % (4 + clinic_id))) || ' days'), date('2026-07-14', '-' || (h1 % 5) || ' days'))), '+' || (480 + h7 / 10 % 600) || ' minutes') AS booked_at FROM visits)
INSERT INTO appointments
SELECT n, patient_id, practitioner_id, clinic_id, booked_at, scheduled_at, duration_minutes,
  CASE WHEN h7 % 10 < 4 THEN 'online' WHEN h7 % 10 < 9 THEN 'phone' ELSE 'front_desk' END, status,
  CASE WHEN status = 'cancelled' THEN CASE WHEN h6 / 100 % 12 < 5 THEN 'schedule_conflict' WHEN h6 / 100 % 12 < 8 THEN 'illness' WHEN h6 / 100 % 12 < 10 THEN 'practitioner_unavailable' WHEN h6 / 100 % 12 = 10 THEN 'cost' END END,
  CASE WHEN status = 'completed' THEN datetime(scheduled_at, '-' || (h4 / 48 % 14) || ' minutes') END,
  CASE WHEN status = 'completed' THEN datetime(scheduled_at, '+' || (h5 / 68 % (14 + clinic_id * 7 % 5 * 4)) || ' minutes') END,
  CASE WHEN visit_date < '2026-07-15' THEN visit_date || ' 19:00:00' ELSE booked_at END
FROM bookings;

INSERT INTO appointment_treatments (appointment_id, treatment_id, quantity, unit_price)
SELECT a.id, t.id, CASE WHEN t.id IN (2,4,7,10,18) THEN 1 + h2 % 3 ELSE 1 END,
  round(t.list_price * CASE WHEN a.scheduled_at < '2025' THEN 0.9 WHEN a.scheduled_at < '2026' THEN 0.95 ELSE 1 END, 2)
FROM appointments a JOIN practitioners p ON p.id = a.practitioner_id JOIN seed_hashes ON n = a.id + 700
JOIN (SELECT 0 AS line_index UNION ALL SELECT 1) ON line_index = 0 OR h1 % 100 < 46
JOIN treatments t ON t.id = CASE p.specialty WHEN 'General Practice' THEN 1 WHEN 'Physiotherapy' THEN 5 WHEN 'Dermatology' THEN 9 WHEN 'Cardiology' THEN 13 ELSE 17 END
  + line_index * CAST(substr('111223', h3 % 6 + 1, 1) AS INTEGER)
WHERE a.status = 'completed' ORDER BY a.id, t.id;

INSERT INTO bills
SELECT row_number() OVER (ORDER BY n), printf('B-%05d', 10000 + n), n, patient_id, insurer_id, issued_on, date(issued_on, '+' || terms_days || ' days'),
  discount_amount, round(gross_amount - discount_amount, 2), CASE WHEN h3 / 7 % 70 = 0 THEN 'void' ELSE 'open' END, issued_on || ' 20:00:00'
FROM (SELECT n, h3, a.patient_id, p.insurer_id, coalesce(i.payment_terms_days, 14) AS terms_days,
  min('2026-07-15', date(a.scheduled_at, '+' || (h1 / 11 % 4) || ' days')) AS issued_on, sum(quantity * unit_price) AS gross_amount,
  round(sum(quantity * unit_price) * (h2 / 13 % 9 = 0) * 0.1, 2) AS discount_amount
  FROM appointments a JOIN appointment_treatments l ON l.appointment_id = a.id JOIN patients p ON p.id = a.patient_id
  LEFT JOIN insurers i ON i.id = p.insurer_id JOIN seed_hashes ON n = a.id GROUP BY a.id);

WITH shares AS (SELECT b.*, h1, h2, h3, h4, h5, round(total_amount * coalesce(coverage_percent, 0) / 100.0, 2) AS insurer_amount, payment_terms_days
  FROM bills b LEFT JOIN insurers i ON i.id = b.insurer_id JOIN seed_hashes ON n = b.id + 1500 WHERE status <> 'void')
INSERT INTO payments (bill_id, paid_on, amount, payer_type, method)
SELECT * FROM (
  SELECT id, date(issued_on, '+' || (h1 % 4 * (h1 / 4 % 9)) || ' days') AS paid_on, round(total_amount - insurer_amount, 2), 'patient',
    CASE WHEN h2 % 10 < 7 THEN 'card' WHEN h2 % 10 < 9 THEN 'cash' ELSE 'bank_transfer' END FROM shares WHERE h3 % 100 >= 4
  UNION ALL SELECT id, date(issued_on, '+' || (12 + h4 % (payment_terms_days + insurer_id * 3)) || ' days'), insurer_amount, 'insurer', 'bank_transfer'
  FROM shares WHERE insurer_id IS NOT NULL AND h3 % 100 >= 2 AND h5 % 50 > 0)
WHERE paid_on <= '2026-07-15' ORDER BY paid_on, id;
CREATE INDEX payments_bill_id_index ON payments (bill_id);
UPDATE bills SET status = (SELECT CASE WHEN sum(amount) > total_amount - 0.005 THEN 'paid' WHEN count(*) > 0 THEN 'partially_paid' ELSE 'open' END FROM payments WHERE bill_id = bills.id) WHERE status <> 'void';
UPDATE bills SET status = 'written_off' WHERE status = 'open' AND due_on < '2026-01-15' AND id % 4 > 0;
DROP TABLE seed_hashes;

CREATE VIEW outstanding_bills AS
SELECT b.id AS bill_id, b.bill_number, b.patient_id, b.insurer_id, b.due_on, b.total_amount, round(b.total_amount - coalesce(sum(p.amount), 0), 2) AS balance_due
FROM bills b LEFT JOIN payments p ON p.bill_id = b.id WHERE b.status IN ('open','partially_paid') GROUP BY b.id;
