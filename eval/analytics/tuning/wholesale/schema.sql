-- A distributor's legacy ERP: sales invoices, receivables, purchasing and stock.
-- Abbreviated names, no declared foreign keys, dates as YYYYMMDD integers, short status codes, 'Y'/'N' flags, amounts in dollars.
CREATE TABLE whs_mst (whs_cd TEXT PRIMARY KEY, whs_nm TEXT, st_cd TEXT);
CREATE TABLE sls_rep (rep_no INTEGER PRIMARY KEY, rep_nm TEXT, mgr_no INTEGER, terr_nm TEXT, comm_pct REAL, hire_dt INTEGER, act_flg TEXT);
CREATE TABLE cst_mst (cst_no INTEGER PRIMARY KEY, cst_nm TEXT, cty_nm TEXT, st_cd TEXT, cst_typ TEXT, rep_no INTEGER, trm_cd TEXT, cr_lmt REAL, cr_hld_flg TEXT, tax_exm_flg TEXT, eml_adr TEXT, opn_dt INTEGER, upd_dt INTEGER);
CREATE TABLE vnd_mst (vnd_no INTEGER PRIMARY KEY, vnd_nm TEXT, ctry_cd TEXT, ld_tm_dys INTEGER, act_flg TEXT);
CREATE TABLE itm_mst (itm_no INTEGER PRIMARY KEY, itm_dsc TEXT, prd_cat TEXT, vnd_no INTEGER, lst_prc REAL, std_cost REAL, wgt_lb REAL, discont_flg TEXT, upd_dt INTEGER);
CREATE TABLE itm_whs (itm_no INTEGER, whs_cd TEXT, qty_oh INTEGER, reord_pt INTEGER, PRIMARY KEY (itm_no, whs_cd));
CREATE TABLE inv_hdr (inv_no INTEGER PRIMARY KEY, cst_no INTEGER, rep_no INTEGER, whs_cd TEXT, ord_src TEXT, ord_dt INTEGER, inv_dt INTEGER, shp_dt INTEGER, due_dt INTEGER, sts_cd TEXT CHECK (sts_cd IN ('OPN','PD','VD')), sls_amt REAL, frt_amt REAL, tax_amt REAL, tot_amt REAL, bal_due REAL, pd_dt INTEGER, upd_usr TEXT);
CREATE TABLE inv_dtl (inv_no INTEGER, ln_no INTEGER, itm_no INTEGER, qty_ord INTEGER, qty_shp INTEGER, unt_prc REAL, unt_cost REAL, PRIMARY KEY (inv_no, ln_no));
CREATE TABLE ar_pmt (pmt_no INTEGER PRIMARY KEY, inv_no INTEGER, cst_no INTEGER, pmt_dt INTEGER, pmt_amt REAL, pmt_mth TEXT);
CREATE TABLE po_hdr (po_no INTEGER PRIMARY KEY, vnd_no INTEGER, whs_cd TEXT, po_dt INTEGER, due_dt INTEGER, rcv_dt INTEGER, sts_cd TEXT CHECK (sts_cd IN ('OPN','RCV','CAN')), po_amt REAL);
CREATE TABLE po_dtl (po_no INTEGER, ln_no INTEGER, itm_no INTEGER, qty_ord INTEGER, qty_rcv INTEGER, unt_cost REAL, PRIMARY KEY (po_no, ln_no));

CREATE TEMP TABLE hashes (n INTEGER PRIMARY KEY, a, b, c, d, e, f, g);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<8000), q AS (SELECT n, n*n+7*n+911 AS x FROM s)
INSERT INTO hashes SELECT n, x*2654435761%4294967296/65536, x*2246822519%4294967296/65536, x*3266489917%4294967296/65536, x*668265263%4294967296/65536, x*374761393%4294967296/65536, x*1597334677%4294967296/65536, x*3812015801%4294967296/65536 FROM q;
-- Maps a day offset from 2024-02-01 to YYYYMMDD. Offset 924 is 2026-08-13; offset % 7 IN (2, 3) is a weekend.
CREATE TEMP TABLE calendar (k INTEGER PRIMARY KEY, dt INTEGER);
INSERT INTO calendar SELECT n-2500, strftime('%Y%m%d','2024-02-01',(n-2500)||' days') FROM hashes WHERE n<3600;

INSERT INTO whs_mst VALUES ('COL','Columbus','OH'),('DAL','Dallas','TX'),('ATL','Atlanta','GA'),('RNO','Reno','NV');
INSERT INTO sls_rep VALUES (1,'Marta Kellerby',NULL,'National',0,20120305,'Y'),(2,'Owen Draycott',1,'East',1.5,20150615,'Y'),(3,'Lena Vasquell',1,'West',1.5,20161003,'Y'),(4,'Carl Penhale',2,'East',3,20170109,'Y'),(5,'Dina Morrant',2,'South',3.5,20180521,'Y'),(6,'Theo Brandvik',3,'West',3,20190211,'Y'),(7,'Rosa Imbrie',3,'Midwest',2.5,20200817,'Y'),(8,'Hal Okonde',2,'South',4,20210412,'Y'),(9,'June Tarrow',3,'Midwest',3,20220919,'Y'),(10,'Pete Sallin',2,'East',2.5,20230306,'Y'),(11,'Ivy Corliss',3,'West',3,20140728,'N'),(12,'Sam Whitlaw',3,'West',2,20260720,'Y');
INSERT INTO vnd_mst SELECT 500+key, value, '["US","US","CN","MX","US","DE","TW"]'->>(key%7), 7+key*5%26, iif(key=13,'N','Y')
FROM json_each('["Arvane Mfg","Belcor Metals","Cindrel Industrial","Dorvex SA","Elmquay Plastics","Falkrin GmbH","Gantrel Tool","Hollin Forge","Ivermont Corp","Jasperon Ltd","Korvale Works","Lumbrey Inc","Mardock AG","Norvick Trading"]');
INSERT INTO cst_mst SELECT 1000+n,
 ('["Ashgrove","Brickell","Cedarline","Dunmore","Eastvale","Foxhollow","Granby","Harlow","Ironbend","Juniper","Kestrel","Larkfield","Millbrook","Northgate","Oakhurst","Pinecrest","Quarry Hill","Redfern","Stonewell","Thornbury"]'->>((n-1)%20))||' '||('["Hardware","Builders","Supply","Mechanical","Industries","Maintenance","Facilities","Contracting"]'->>(((n-1)/20+(n-1)%20)%8)),
 '["Dayton","Akron","Houston","Austin","Savannah","Fresno","Oakland","Peoria","Tampa","Albany"]'->>(a%10), '["OH","OH","TX","TX","GA","CA","CA","IL","FL","NY"]'->>(a%10),
 '["RETAIL","CONTR","CONTR","INDUST","RETAIL","CONTR","GOVT"]'->>(b%7), iif(c%29=0,NULL,2+max(c%9,c/9%5)), '["NET30","NET30","NET15","NET30","NET45","NET60"]'->>(d%6),
 5000*(1+e%12), iif(f%13=0,'Y','N'), iif(b%7=6 OR g%9=0,'Y','N'), iif(g%8=1,NULL,'ap'||n||'@example.com'),
 (SELECT dt FROM calendar WHERE k=iif(n<=90,-30-e%2300,(n-90)*13-e%9)), 20260701+g%28 FROM hashes WHERE n<=160;
UPDATE cst_mst SET cst_nm='Granby Hardware' WHERE cst_no=1068;
INSERT INTO itm_mst SELECT 20000+n,
 ('["Hex Bolt Kit","Ball Valve","Wire Spool","Work Gloves","Pipe Wrench","Floor Cleaner","Anchor Set","Copper Elbow","Junction Box","Hard Hat","Drill Bit Set","Trash Liners"]'->>((n-1)%12))||' '||('["Standard","Pro","Heavy Duty","Compact","XL","Economy","Premium","Mini","Max","Classic"]'->>((n-1)/12)),
 '["Fasteners","Plumbing","Electrical","Safety","Tools","Janitorial"]'->>((n-1)%6), 500+min(a%12,a/12%15), (400+b%120*(c%110))/100.0, round((400+b%120*(c%110))*(50+(n-1)%6*3+d%14)/10000.0,2), iif(e%19=0,NULL,(2+e%180)/10.0), iif(f%12=0,'Y','N'), 20260601+g%28
FROM (SELECT n-200 AS n,a,b,c,d,e,f,g FROM hashes WHERE n BETWEEN 201 AND 320);
INSERT INTO itm_whs SELECT itm_no, whs_cd, iif(a%17=0,0,a%420), 10*(1+b%7) FROM itm_mst, whs_mst w JOIN hashes ON n=(itm_no-20000)*4+w.rowid+500 WHERE c%5>0;

CREATE TEMP TABLE invoice_seed AS
WITH x AS (SELECT *, 924-(1900-n)*(5700+(1900-n))/15640 AS raw_day FROM hashes WHERE n<=1900),
y AS (SELECT *, raw_day-CASE raw_day%7 WHEN 2 THEN 1 WHEN 3 THEN 3+g%2*2 ELSE 0 END AS day FROM x),
z AS (SELECT *, 1001+(a%1000)*(a%1000+300)*min(150,89+day/13)/1300000 AS cst_no FROM y WHERE day>=0)
SELECT z.*, rep_no, tax_exm_flg, st_cd, substr(trm_cd,4)+0 AS term_days, day+max(2,substr(trm_cd,4)-16+d%24+iif(cst_no%5=0,d/24%45,0)) AS paid_day FROM z JOIN cst_mst USING (cst_no);
INSERT INTO inv_dtl SELECT 700000+s.n, l.n, itm_no, 4+h.b%9*(h.c%14), 4+h.b%9*(h.c%14)-iif(h.d%11=0,1+h.d/11%3,0), round(lst_prc*(100-h.e%4*4-(924-day)/180)/100,2), round(std_cost*(100-(924-day)/240)/100,2)
FROM invoice_seed s CROSS JOIN hashes l ON l.n<=1+s.b%4 CROSS JOIN hashes h ON h.n=s.n*4+l.n CROSS JOIN itm_mst ON itm_no=20001+min(h.a%114,h.a/114%170);
INSERT INTO inv_hdr SELECT 700000+n, cst_no, iif(day<300 AND c%9=0,11,iif(c%14=0 OR rep_no IS NULL,4+c/14%7,rep_no)),
 iif(e%6=0,'COL',CASE st_cd WHEN 'TX' THEN 'DAL' WHEN 'CA' THEN 'RNO' WHEN 'GA' THEN 'ATL' WHEN 'FL' THEN 'ATL' ELSE 'COL' END), '["PHONE","EDI","WEB","PHONE","WEB","PHONE","FAX"]'->>(f%7),
 (SELECT dt FROM calendar WHERE k=day-e/6%(4+cst_no%5)), (SELECT dt FROM calendar WHERE k=day), (SELECT dt FROM calendar WHERE k=day), (SELECT dt FROM calendar WHERE k=day+term_days),
 iif(g%41=0,'VD','OPN'), amount, iif(amount>6000,0,25+f%160), iif(tax_exm_flg='Y',0,round(amount*0.065,2)), 0, 0, NULL, 'OPR'||(1+g%4)
FROM (SELECT *, (SELECT round(sum(qty_shp*unt_prc),2) FROM inv_dtl WHERE inv_no=700000+n) AS amount FROM invoice_seed);
UPDATE inv_hdr SET tot_amt=round(sls_amt+frt_amt+tax_amt,2);
INSERT INTO ar_pmt (inv_no,cst_no,pmt_dt,pmt_amt,pmt_mth)
SELECT inv_no, i.cst_no, dt, iif(f%9>0,tot_amt,iif(part=0,round(tot_amt*0.4,2),round(tot_amt-round(tot_amt*0.4,2),2))), '["CHK","ACH","ACH","CHK","WIRE","ACH","CARD"]'->>((i.cst_no+e%2)%7)
FROM invoice_seed CROSS JOIN inv_hdr i ON inv_no=700000+n CROSS JOIN (SELECT 0 AS part UNION ALL SELECT 1) CROSS JOIN calendar ON k=paid_day+part*21
WHERE sts_cd<>'VD' AND k<=924 AND (part=0 OR f%9=0) AND NOT (day>500 AND c%23=1) ORDER BY dt, inv_no;
CREATE INDEX ar_pmt_x1 ON ar_pmt (inv_no);
UPDATE inv_hdr SET bal_due=round(tot_amt-(SELECT total(pmt_amt) FROM ar_pmt p WHERE p.inv_no=inv_hdr.inv_no),2) WHERE sts_cd<>'VD';
UPDATE inv_hdr SET sts_cd='PD', bal_due=0, pd_dt=(SELECT max(pmt_dt) FROM ar_pmt p WHERE p.inv_no=inv_hdr.inv_no) WHERE sts_cd='OPN' AND bal_due<0.005;

INSERT INTO po_hdr SELECT 40000+n, vnd_no, '["COL","DAL","COL","ATL","RNO"]'->>(b%5), (SELECT dt FROM calendar WHERE k=n*2+3), (SELECT dt FROM calendar WHERE k=n*2+3+ld_tm_dys),
 (SELECT dt FROM calendar WHERE k=n*2+ld_tm_dys+c%(5+vnd_no%6) AND k<=924 AND d%21>0), iif(d%21=0,'CAN','OPN'), 0
FROM (SELECT n-3000 AS n,a,b,c,d FROM hashes WHERE n BETWEEN 3001 AND 3460) JOIN vnd_mst ON vnd_no=(SELECT vnd_no FROM itm_mst WHERE itm_no=20001+a%120);
UPDATE po_hdr SET sts_cd='RCV' WHERE rcv_dt IS NOT NULL;
INSERT INTO po_dtl SELECT po_no, line_number, itm_no, 20*(2+b%15), iif(sts_cd='RCV',20*(2+b%15)-iif(c%12=0,10,0),0), round(std_cost*(95+d%8)/100,2)
FROM (SELECT po_no, sts_cd, itm_no, std_cost, b, c, d, row_number() OVER (PARTITION BY po_no ORDER BY a,itm_no) AS line_number FROM po_hdr JOIN itm_mst USING (vnd_no) CROSS JOIN hashes ON n=1+(po_no*131+itm_no)%8000) WHERE line_number<=1+po_no*7%11%4;
UPDATE po_hdr SET po_amt=(SELECT round(sum(qty_ord*unt_cost),2) FROM po_dtl d WHERE d.po_no=po_hdr.po_no);

CREATE VIEW v_ar_opn AS SELECT i.inv_no, i.cst_no, c.cst_nm, i.inv_dt, i.due_dt, i.tot_amt, i.bal_due FROM inv_hdr i JOIN cst_mst c ON c.cst_no=i.cst_no WHERE i.sts_cd='OPN';
DROP TABLE invoice_seed;
DROP TABLE calendar;
DROP TABLE hashes;
