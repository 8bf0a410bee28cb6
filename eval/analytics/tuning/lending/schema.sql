-- A consumer lender: applications, loans, instalment schedules, repayments and branches.
-- Abbreviated upper-case names, no declared foreign keys, ISO dates, decimal money, 'Y'/'N' flags, codes described in CD_LKUP.
CREATE TABLE CD_LKUP (CD_TYP TEXT, CD_VAL TEXT, CD_DESC TEXT NOT NULL, PRIMARY KEY (CD_TYP, CD_VAL));
CREATE TABLE BR_MSTR (BR_CD TEXT PRIMARY KEY, BR_NM TEXT NOT NULL, RGN_NM TEXT NOT NULL, OPEN_DT DATE);
CREATE TABLE LN_OFCR (OFCR_ID INTEGER PRIMARY KEY, FRST_NM TEXT, LST_NM TEXT, BR_CD TEXT, MGR_ID INTEGER, HIRE_DT DATE, ACTV_FLG CHAR(1));
CREATE TABLE PROD_MSTR (PROD_CD TEXT PRIMARY KEY, PROD_NM TEXT NOT NULL, SECR_FLG CHAR(1), BASE_RT DECIMAL(5,2), FEE_PCT DECIMAL(4,2));
CREATE TABLE CUST_MSTR (CUST_NO INTEGER PRIMARY KEY, FRST_NM TEXT, LST_NM TEXT, BRTH_DT DATE, ANN_INC_AMT DECIMAL(12,2), EMP_STS_CD TEXT, HOME_BR_CD TEXT, HMOWN_FLG CHAR(1));
CREATE TABLE LN_APPL (APPL_NO INTEGER PRIMARY KEY, CUST_NO INTEGER, PROD_CD TEXT, BR_CD TEXT, OFCR_ID INTEGER, CHNL_CD TEXT, APPL_DT DATE, REQ_AMT DECIMAL(12,2), CR_SCR INTEGER, APPL_STS_CD TEXT, DCSN_DT DATE, DCLN_RSN_CD TEXT, UPD_TS DATETIME);
CREATE TABLE LN_MSTR (LN_NO INTEGER PRIMARY KEY, APPL_NO INTEGER, CUST_NO INTEGER, PROD_CD TEXT, BR_CD TEXT, OFCR_ID INTEGER, ORIG_DT DATE, MAT_DT DATE, PRIN_AMT DECIMAL(12,2), INT_RT DECIMAL(5,2), TERM_MTHS INTEGER, ORIG_FEE_AMT DECIMAL(12,2), OS_BAL_AMT DECIMAL(12,2), LN_STS_CD TEXT, CLS_DT DATE, WOFF_AMT DECIMAL(12,2), AUTOPAY_FLG CHAR(1), UPD_TS DATETIME);
CREATE TABLE LN_INSTL (LN_NO INTEGER, INSTL_NO INTEGER, DUE_DT DATE, PRIN_DUE_AMT DECIMAL(12,2), INT_DUE_AMT DECIMAL(12,2), PD_DT DATE, INSTL_STS_CD TEXT, PRIMARY KEY (LN_NO, INSTL_NO));
CREATE TABLE LN_RPMT (RPMT_ID INTEGER PRIMARY KEY, LN_NO INTEGER, INSTL_NO INTEGER, RPMT_DT DATE, RPMT_AMT DECIMAL(12,2), PRIN_PD_AMT DECIMAL(12,2), INT_PD_AMT DECIMAL(12,2), LATE_FEE_AMT DECIMAL(12,2), PMT_MTHD_CD TEXT, RVRS_FLG CHAR(1));
CREATE VIEW V_LN_ARRS AS
SELECT LN_NO, COUNT(*) AS OVD_CNT, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS ARRS_AMT, MIN(DUE_DT) AS OLDST_DUE_DT FROM LN_INSTL WHERE INSTL_STS_CD='OD' GROUP BY LN_NO;

CREATE TEMP TABLE hash_values AS
WITH RECURSIVE sequence(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM sequence WHERE n<6000),
seed AS (SELECT n, (n*n*69069+n*2654435761)%998244353 AS x FROM sequence)
SELECT n, x*2246822519%4294967296/65536 AS h1, x*3266489917%4294967296/65536 AS h2, x*668265263%4294967296/65536 AS h3,
  x*374761393%4294967296/65536 AS h4, x*1597334677%4294967296/65536 AS h5, x*3812015801%4294967296/65536 AS h6,
  x*2869860233%4294967296/65536 AS h7, x*1103515245%4294967296/65536 AS h8, x*3432918353%4294967296/65536 AS h9 FROM seed;
CREATE INDEX temp.hash_values_index ON hash_values (n);

INSERT INTO CD_LKUP VALUES ('APPL_STS','AP','Approved'),('APPL_STS','DC','Declined'),('APPL_STS','PN','Pending'),('APPL_STS','WD','Withdrawn'),
('LN_STS','AC','Active'),('LN_STS','PO','Paid off'),('LN_STS','WO','Written off'),
('INSTL_STS','PD','Paid'),('INSTL_STS','OD','Overdue'),('INSTL_STS','SC','Scheduled'),('INSTL_STS','WO','Written off'),
('CHNL','BR','Branch'),('CHNL','WB','Online'),('CHNL','BK','Broker'),('CHNL','PH','Phone'),
('DCLN_RSN','CS','Low credit score'),('DCLN_RSN','AF','Affordability'),('DCLN_RSN','ID','Identity not verified'),('DCLN_RSN','FR','Suspected fraud'),
('EMP_STS','FT','Full time'),('EMP_STS','PT','Part time'),('EMP_STS','SE','Self-employed'),('EMP_STS','RT','Retired'),
('PMT_MTHD','DD','Direct debit'),('PMT_MTHD','CD','Card'),('PMT_MTHD','BT','Bank transfer'),('PMT_MTHD','CA','Cash');
INSERT INTO BR_MSTR VALUES ('B01','Kingsmere','Central','2008-02-11'),('B02','Ashcombe','South','2010-06-01'),('B03','Ravensholt','North','2012-09-17'),('B04','Millbrook','Central','2015-01-12'),('B05','Saltwick','South','2017-04-03'),('B06','Fellgate','North','2019-10-07'),('B07','Oxley Cross','West','2022-03-14'),('B08','Harrowden','West','2026-03-02');
INSERT INTO LN_OFCR VALUES (1,'Marta','Kessler','B01',NULL,'2011-03-01','Y'),(2,'Owen','Tarrant','B02',1,'2014-05-12','Y'),(3,'Priya','Lathom','B03',1,'2015-08-03','Y'),(4,'Colm','Averill','B04',1,'2016-11-21','Y'),(5,'Nadia','Fenwick','B05',2,'2018-01-15','Y'),(6,'Sam','Holt','B06',3,'2019-10-07','Y'),(7,'Ivo','Marsden','B07',4,'2022-03-14','Y'),(8,'Lena','Okoro','B01',4,'2020-02-17','Y'),(9,'Sam','Holt','B02',2,'2021-06-28','Y'),(10,'Ruth','Calloway','B03',3,'2022-09-05','Y'),(11,'Theo','Brandis','B04',4,'2023-01-09','Y'),(12,'Gwen','Pardoe','B05',2,'2017-04-03','N'),(13,'Jude','Winslow','B08',1,'2026-03-02','Y');
INSERT INTO PROD_MSTR VALUES ('PL','Personal Loan','N',11.9,2),('AU','Auto Loan','Y',7.4,1),('DC','Debt Consolidation','N',13.5,2.5),('HI','Home Improvement','Y',8.9,1.5),('ED','Education Loan','N',6.5,0.5);
INSERT INTO CUST_MSTR SELECT 10000+n,
  trim(substr('Aaron Beth  Cyrus Dora  Ewan  Fiona Glen  Hana  Idris Joan  Kofi  Lucy  Milo  Nina  Oscar Petra Quinn Rhys  Sara  Tomas Una   Vince Wanda Yusuf Zara  Adele Boris Cleo  Dean  ',1+n%29*6,6)),
  trim(substr('Arden  Blythe Corby  Denholm'||'Elwood Finch  Gower  Hurst  Ingram Jarvis Kemble Lowry  Mercer Nash   Orton  Paxton Quayle Rudd   Selby  Tovey  Upton  Vickery'||'Whitby Yeo    Zane   Amory  Boyle  Cullen Drury  Esler  Firth  ',1+n%31*7,7)),
  date('1952-01-01','+'||(h1%18500)||' days'), CASE WHEN h2%17>0 THEN 16000+h3%300*(2+h3/300%8)*30 END,
  substr('FTFTFTFTFTFTPTSESERT',1+h4%10*2,2), 'B0'||substr('11112223334455667',1+h5%17,1), CASE WHEN h6%5<2 THEN 'Y' ELSE 'N' END
FROM hash_values WHERE n<=910;

WITH attributes AS (
  SELECT *, date('2023-09-18','+'||max(h1%913,(h2%3=0)*(h2/3%913))||' days') AS application_date, substr('PLPLPLPLAUAUDCDCHIED',1+h3%10*2,2) AS product_code,
    1+CAST(substr('00001112223344566',1+h4%17,1) AS INT) AS branch_number, 500+h5%170+h5/170%170 AS credit_score, substr('WBWBWBWBBRBRBRBKBKPH',1+h6%10*2,2) AS channel_code
  FROM hash_values WHERE n<=1050),
dated AS (SELECT *, date(application_date,'+'||(h7%5+(channel_code<>'WB')*(h7/5%9))||' days') AS decision_date FROM attributes),
classified AS (SELECT *, CASE WHEN decision_date>'2026-03-18' THEN 'PN' WHEN h8%100<8 THEN 'WD' WHEN credit_score+h8/100%160>762 THEN 'AP' ELSE 'DC' END AS status_code FROM dated)
INSERT INTO LN_APPL SELECT 500000+ROW_NUMBER() OVER (ORDER BY application_date, n), 10001+h9%910, product_code, 'B0'||branch_number,
  branch_number+7*(h4/17%2=0 AND (branch_number<5 OR branch_number=5 AND application_date<'2025-07-01')), channel_code, application_date,
  (20+h3/10%160)*CASE product_code WHEN 'AU' THEN 150 WHEN 'HI' THEN 200 WHEN 'DC' THEN 100 ELSE 50 END,
  CASE WHEN status_code<>'WD' OR h6/10%2=0 THEN credit_score END, status_code, CASE WHEN status_code IN ('AP','DC') THEN decision_date END,
  CASE WHEN status_code='DC' THEN CASE WHEN credit_score<635 THEN 'CS' WHEN h6/10%10<7 THEN 'AF' WHEN h6/10%10<9 THEN 'ID' ELSE 'FR' END END,
  min(decision_date,'2026-03-18')||' 18:00:00' FROM classified;

WITH attributes AS (SELECT *, date(DCSN_DT,'+'||(1+h1%7)||' days') AS origination_date, 6*CAST(substr('1122222346',1+h2%10,1) AS INT) AS term_months, REQ_AMT-(h3%4=0)*(h3/4%8)*50 AS principal
  FROM LN_APPL JOIN PROD_MSTR USING (PROD_CD) JOIN hash_values ON n=APPL_NO-498000 WHERE APPL_STS_CD='AP' AND h4%100>9)
INSERT INTO LN_MSTR SELECT 70000+ROW_NUMBER() OVER (ORDER BY origination_date, n), APPL_NO, CUST_NO, PROD_CD, BR_CD, OFCR_ID, origination_date,
  date(origination_date,'+'||term_months||' months'), principal, round(BASE_RT+(840-CR_SCR)/40.0,2), term_months, round(principal*FEE_PCT/100.0,2),
  0, 'AC', NULL, 0, CASE WHEN h5%10<6 THEN 'Y' ELSE 'N' END, '2026-03-18 02:00:00' FROM attributes WHERE origination_date<='2026-03-18';

-- For about 15% of loans, PD_DT is NULL from a hashed INSTL_NO onward (default).
WITH schedule AS (SELECT l.*, s.n AS instalment_number, date(ORIG_DT,'+'||s.n||' months') AS due_date,
    CASE WHEN d.h6%100<15 THEN 2+d.h7%11 ELSE 99 END AS default_number,
    CASE WHEN p.h8%100<(CASE AUTOPAY_FLG WHEN 'Y' THEN 7 ELSE 24 END) THEN 1+p.h9%35 WHEN AUTOPAY_FLG='Y' THEN 0 ELSE -(p.h9%4) END AS delay_days
  FROM LN_MSTR l CROSS JOIN hash_values d ON d.n=LN_NO-66000 CROSS JOIN hash_values s ON s.n<=TERM_MTHS CROSS JOIN hash_values p ON p.n=1+(LN_NO*37+s.n)%6000)
INSERT INTO LN_INSTL SELECT LN_NO, instalment_number, due_date,
  round(round(PRIN_AMT*1.0*instalment_number/TERM_MTHS,2)-round(PRIN_AMT*1.0*(instalment_number-1)/TERM_MTHS,2),2),
  round(PRIN_AMT*1.0*(TERM_MTHS-instalment_number+1)/TERM_MTHS*INT_RT/1200,2),
  CASE WHEN instalment_number<default_number AND date(due_date,delay_days||' days')<='2026-03-18' THEN date(due_date,delay_days||' days') END, NULL FROM schedule;
UPDATE LN_INSTL SET INSTL_STS_CD=CASE WHEN PD_DT IS NOT NULL THEN 'PD' WHEN DUE_DT<'2026-03-18' THEN 'OD' ELSE 'SC' END;

-- A loan is written off 180 days after its earliest unpaid DUE_DT.
UPDATE LN_MSTR SET LN_STS_CD=CASE WHEN write_off_date IS NULL THEN 'PO' WHEN write_off_date<='2026-03-18' THEN 'WO' ELSE 'AC' END,
  CLS_DT=CASE WHEN write_off_date IS NULL THEN last_payment_date WHEN write_off_date<='2026-03-18' THEN write_off_date END,
  OS_BAL_AMT=CASE WHEN write_off_date>'2026-03-18' THEN balance ELSE 0 END, WOFF_AMT=CASE WHEN write_off_date<='2026-03-18' THEN balance ELSE 0 END
FROM (SELECT LN_NO AS loan_number, date(MIN(CASE WHEN PD_DT IS NULL THEN DUE_DT END),'+180 days') AS write_off_date, MAX(PD_DT) AS last_payment_date,
  round(SUM((PD_DT IS NULL)*PRIN_DUE_AMT),2) AS balance FROM LN_INSTL GROUP BY LN_NO) WHERE loan_number=LN_NO;
UPDATE LN_INSTL SET INSTL_STS_CD='WO' WHERE PD_DT IS NULL AND LN_NO IN (SELECT LN_NO FROM LN_MSTR WHERE LN_STS_CD='WO');

INSERT INTO LN_RPMT SELECT NULL, LN_NO, INSTL_NO, PD_DT, round(PRIN_DUE_AMT+INT_DUE_AMT+late_fee,2), PRIN_DUE_AMT, INT_DUE_AMT, late_fee,
  CASE WHEN AUTOPAY_FLG='Y' AND PD_DT=DUE_DT THEN 'DD' ELSE substr('CDCDCDBTBTCA',1+(LN_NO*31+INSTL_NO)*2654435761%4294967296/65536%6*2,2) END, 'N'
FROM (SELECT *, 25*(PD_DT>date(DUE_DT,'+7 days')) AS late_fee FROM LN_INSTL WHERE PD_DT IS NOT NULL) JOIN LN_MSTR USING (LN_NO) ORDER BY PD_DT, LN_NO, INSTL_NO;
-- A failed direct debit is stored with RVRS_FLG='Y'; a later row settles the same instalment.
INSERT INTO LN_RPMT SELECT NULL, LN_NO, INSTL_NO, DUE_DT, round(PRIN_DUE_AMT+INT_DUE_AMT,2), PRIN_DUE_AMT, INT_DUE_AMT, 0, 'DD', 'Y'
FROM LN_INSTL JOIN LN_MSTR USING (LN_NO) WHERE AUTOPAY_FLG='Y' AND PD_DT>DUE_DT AND (LN_NO+INSTL_NO)%2=0 ORDER BY DUE_DT, LN_NO;
DROP TABLE hash_values;
