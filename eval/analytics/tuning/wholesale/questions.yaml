# Model-labelled.
today: 2026-08-13
questions:
  - kind: plain
    question: how many customers are on credit hold
    sql: SELECT COUNT(*) FROM cst_mst WHERE cr_hld_flg = 'Y'
  - kind: plain
    question: total open AR
    sql: SELECT SUM(bal_due) FROM inv_hdr WHERE sts_cd = 'OPN'
  - kind: plain
    question: texas accounts with a credit limit over 40k
    sql: SELECT cst_nm FROM cst_mst WHERE st_cd = 'TX' AND cr_lmt > 40000
    alternatives:
      - SELECT cst_no FROM cst_mst WHERE st_cd = 'TX' AND cr_lmt > 40000
  - kind: plain
    question: who's the rep for Dunmore Mechanical
    sql: SELECT r.rep_nm FROM cst_mst c JOIN sls_rep r ON r.rep_no = c.rep_no WHERE c.cst_nm = 'Dunmore Mechanical'
  - kind: plain
    question: custmers with no email on file
    sql: SELECT cst_nm FROM cst_mst WHERE eml_adr IS NULL
    alternatives:
      - SELECT cst_no FROM cst_mst WHERE eml_adr IS NULL
  - kind: plain
    question: Which discontinued items do we still have in stock?
    sql: SELECT m.itm_dsc FROM itm_mst m WHERE m.discont_flg = 'Y' AND EXISTS (SELECT 1 FROM itm_whs w WHERE w.itm_no = m.itm_no AND w.qty_oh > 0)
    alternatives:
      - SELECT m.itm_no FROM itm_mst m WHERE m.discont_flg = 'Y' AND EXISTS (SELECT 1 FROM itm_whs w WHERE w.itm_no = m.itm_no AND w.qty_oh > 0)
  - kind: plain
    question: open POs, count and value
    sql: SELECT COUNT(*), SUM(po_amt) FROM po_hdr WHERE sts_cd = 'OPN'
  - kind: period
    question: ytd sales
    sql: SELECT SUM(h.sls_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20260101 AND 20260813 AND h.sts_cd <> 'VD'
    alternatives:
      - SELECT SUM(h.sls_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20260101 AND 20260813
      - SELECT SUM(h.tot_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20260101 AND 20260813 AND h.sts_cd <> 'VD'
      - SELECT SUM(h.tot_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20260101 AND 20260813
  - kind: period
    question: how much cash came in last week
    sql: SELECT SUM(pmt_amt) FROM ar_pmt WHERE pmt_dt BETWEEN 20260803 AND 20260809
  - kind: period
    question: sales tax billed in Q2
    sql: SELECT SUM(h.tax_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20260401 AND 20260630 AND h.sts_cd <> 'VD'
    alternatives:
      - SELECT SUM(h.tax_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20260401 AND 20260630
  - kind: period
    question: what did we buy from Belcor Metals in the second half of 2025, in dollars
    sql: SELECT SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no WHERE v.vnd_nm = 'Belcor Metals' AND p.po_dt BETWEEN 20250701 AND 20251231 AND p.sts_cd <> 'CAN'
    alternatives:
      - SELECT SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no WHERE v.vnd_nm = 'Belcor Metals' AND p.po_dt BETWEEN 20250701 AND 20251231
      - SELECT SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no WHERE v.vnd_nm = 'Belcor Metals' AND p.rcv_dt BETWEEN 20250701 AND 20251231 AND p.sts_cd <> 'CAN'
      - SELECT SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no WHERE v.vnd_nm = 'Belcor Metals' AND p.rcv_dt BETWEEN 20250701 AND 20251231
  - kind: period
    question: new accounts opened since march 1
    sql: SELECT COUNT(*) FROM cst_mst WHERE opn_dt >= 20260301
    alternatives:
      - SELECT cst_nm FROM cst_mst WHERE opn_dt >= 20260301
      - SELECT cst_no FROM cst_mst WHERE opn_dt >= 20260301
  - kind: period
    question: '# of invoices out of dallas last 30 days'
    sql: SELECT COUNT(*) FROM inv_hdr h WHERE h.whs_cd = 'DAL' AND h.inv_dt BETWEEN 20260714 AND 20260813 AND h.sts_cd <> 'VD'
    alternatives:
      - SELECT COUNT(*) FROM inv_hdr h WHERE h.whs_cd = 'DAL' AND h.inv_dt BETWEEN 20260714 AND 20260813
      - SELECT COUNT(*) FROM inv_hdr h WHERE h.whs_cd = 'DAL' AND h.inv_dt BETWEEN 20260715 AND 20260813 AND h.sts_cd <> 'VD'
      - SELECT COUNT(*) FROM inv_hdr h WHERE h.whs_cd = 'DAL' AND h.inv_dt BETWEEN 20260715 AND 20260813
      - SELECT COUNT(*) FROM inv_hdr h WHERE h.whs_cd = 'DAL' AND h.inv_dt BETWEEN 20260714 AND 20260812 AND h.sts_cd <> 'VD'
      - SELECT COUNT(*) FROM inv_hdr h WHERE h.whs_cd = 'DAL' AND h.inv_dt BETWEEN 20260714 AND 20260812
  - kind: period
    question: how much in receivables comes due between aug 17 and aug 31
    sql: SELECT SUM(bal_due) FROM inv_hdr WHERE sts_cd = 'OPN' AND due_dt BETWEEN 20260817 AND 20260831
  - kind: grain
    question: monthly sales 2025
    sql: SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.sls_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1
    alternatives:
      - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.sls_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1
      - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.tot_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1
      - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.tot_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1
  - kind: grain
    question: purchasing spend by qtr
    sql: SELECT printf('%d-%02d-01', p.po_dt / 10000, (p.po_dt / 100 % 100 - 1) / 3 * 3 + 1), SUM(p.po_amt) FROM po_hdr p WHERE p.po_dt IS NOT NULL AND p.sts_cd <> 'CAN' GROUP BY 1
    alternatives:
      - SELECT printf('%d-%02d-01', p.po_dt / 10000, (p.po_dt / 100 % 100 - 1) / 3 * 3 + 1), SUM(p.po_amt) FROM po_hdr p WHERE p.po_dt IS NOT NULL GROUP BY 1
  - kind: grain
    question: weekly colections since June 1
    sql: SELECT date(printf('%d-%02d-%02d', pmt_dt / 10000, pmt_dt / 100 % 100, pmt_dt % 100), '-6 days', 'weekday 1'), SUM(pmt_amt) FROM ar_pmt WHERE pmt_dt >= 20260601 GROUP BY 1
  - kind: grain
    question: invoice count by day of the week
    sql: SELECT CASE strftime('%w', printf('%d-%02d-%02d', h.inv_dt / 10000, h.inv_dt / 100 % 100, h.inv_dt % 100)) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM inv_hdr h WHERE h.sts_cd <> 'VD' GROUP BY 1
    alternatives:
      - SELECT CASE strftime('%w', printf('%d-%02d-%02d', h.inv_dt / 10000, h.inv_dt / 100 % 100, h.inv_dt % 100)) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM inv_hdr h GROUP BY 1
      - SELECT CAST(strftime('%w', printf('%d-%02d-%02d', h.inv_dt / 10000, h.inv_dt / 100 % 100, h.inv_dt % 100)) AS INTEGER), COUNT(*) FROM inv_hdr h WHERE h.sts_cd <> 'VD' GROUP BY 1
      - SELECT CAST(strftime('%w', printf('%d-%02d-%02d', h.inv_dt / 10000, h.inv_dt / 100 % 100, h.inv_dt % 100)) AS INTEGER), COUNT(*) FROM inv_hdr h GROUP BY 1
  - kind: grain
    question: freight we charged each year
    sql: SELECT (h.inv_dt / 10000) || '-01-01', SUM(h.frt_amt) FROM inv_hdr h WHERE h.sts_cd <> 'VD' GROUP BY 1
    alternatives:
      - SELECT (h.inv_dt / 10000) || '-01-01', SUM(h.frt_amt) FROM inv_hdr h GROUP BY 1
  - kind: breakdown
    question: sales by rep last month
    sql: SELECT r.rep_nm, SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE h.inv_dt BETWEEN 20260701 AND 20260731 AND h.sts_cd <> 'VD' GROUP BY r.rep_no
    alternatives:
      - SELECT r.rep_nm, SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE h.inv_dt BETWEEN 20260701 AND 20260731 GROUP BY r.rep_no
      - SELECT r.rep_nm, SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE h.inv_dt BETWEEN 20260701 AND 20260731 AND h.sts_cd <> 'VD' GROUP BY r.rep_no
      - SELECT r.rep_nm, SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE h.inv_dt BETWEEN 20260701 AND 20260731 GROUP BY r.rep_no
      - SELECT r.rep_nm, TOTAL(h.sls_amt) FROM sls_rep r LEFT JOIN inv_hdr h ON r.rep_no = h.rep_no AND h.inv_dt BETWEEN 20260701 AND 20260731 AND h.sts_cd <> 'VD' GROUP BY r.rep_no
      - SELECT r.rep_nm, TOTAL(h.sls_amt) FROM sls_rep r LEFT JOIN inv_hdr h ON r.rep_no = h.rep_no AND h.inv_dt BETWEEN 20260701 AND 20260731 GROUP BY r.rep_no
      - SELECT r.rep_nm, TOTAL(h.tot_amt) FROM sls_rep r LEFT JOIN inv_hdr h ON r.rep_no = h.rep_no AND h.inv_dt BETWEEN 20260701 AND 20260731 AND h.sts_cd <> 'VD' GROUP BY r.rep_no
      - SELECT r.rep_nm, TOTAL(h.tot_amt) FROM sls_rep r LEFT JOIN inv_hdr h ON r.rep_no = h.rep_no AND h.inv_dt BETWEEN 20260701 AND 20260731 GROUP BY r.rep_no
  - kind: breakdown
    question: units shipped and revenue per product category, this year
    sql: SELECT m.prd_cat, SUM(d.qty_shp), SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1
    alternatives:
      - SELECT m.prd_cat, SUM(d.qty_shp), SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt >= 20260101 GROUP BY 1
  - kind: breakdown
    question: payments received by method - how many and how much
    sql: SELECT pmt_mth, COUNT(*), SUM(pmt_amt) FROM ar_pmt GROUP BY 1
  - kind: breakdown
    question: 2025 revenue split by warehouse and customer type
    sql: SELECT w.whs_nm, c.cst_typ, SUM(h.sls_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1, 2
    alternatives:
      - SELECT w.whs_nm, c.cst_typ, SUM(h.sls_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1, 2
      - SELECT w.whs_nm, c.cst_typ, SUM(h.tot_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1, 2
      - SELECT w.whs_nm, c.cst_typ, SUM(h.tot_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1, 2
      - SELECT w.whs_cd, c.cst_typ, SUM(h.sls_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1, 2
      - SELECT w.whs_cd, c.cst_typ, SUM(h.sls_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1, 2
      - SELECT w.whs_cd, c.cst_typ, SUM(h.tot_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1, 2
      - SELECT w.whs_cd, c.cst_typ, SUM(h.tot_amt) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1, 2
  - kind: breakdown
    question: past due balance by customer state
    sql: SELECT c.st_cd, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' AND h.due_dt < 20260813 GROUP BY 1
    alternatives:
      - SELECT c.st_cd, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' AND h.due_dt <= 20260813 GROUP BY 1
  - kind: computed
    question: gross profit last quarter
    sql: SELECT SUM(d.qty_shp * (d.unt_prc - d.unt_cost)) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.inv_dt BETWEEN 20260401 AND 20260630 AND h.sts_cd <> 'VD'
    alternatives:
      - SELECT SUM(d.qty_shp * (d.unt_prc - d.unt_cost)) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.inv_dt BETWEEN 20260401 AND 20260630
  - kind: computed
    question: inventory value at cost for each warehouse
    sql: SELECT w.whs_nm, SUM(s.qty_oh * m.std_cost) FROM itm_whs s JOIN itm_mst m ON m.itm_no = s.itm_no JOIN whs_mst w ON w.whs_cd = s.whs_cd GROUP BY w.whs_cd
    alternatives:
      - SELECT w.whs_cd, SUM(s.qty_oh * m.std_cost) FROM itm_whs s JOIN itm_mst m ON m.itm_no = s.itm_no JOIN whs_mst w ON w.whs_cd = s.whs_cd GROUP BY w.whs_cd
  - kind: computed
    question: avg number of lines per invoice
    sql: SELECT COUNT(*) * 1.0 / COUNT(DISTINCT d.inv_no) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.sts_cd <> 'VD'
    alternatives:
      - SELECT COUNT(*) * 1.0 / COUNT(DISTINCT d.inv_no) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no
  - kind: computed
    question: median invoice total in 2026
    sql: SELECT AVG(tot_amt) FROM (SELECT h.tot_amt, ROW_NUMBER() OVER (ORDER BY h.tot_amt) AS row_index, COUNT(*) OVER () AS row_count FROM inv_hdr h WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD') WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
    alternatives:
      - SELECT AVG(tot_amt) FROM (SELECT h.tot_amt, ROW_NUMBER() OVER (ORDER BY h.tot_amt) AS row_index, COUNT(*) OVER () AS row_count FROM inv_hdr h WHERE h.inv_dt >= 20260101) WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
  - kind: computed
    question: What commission did each rep earn on July sales, not counting voids?
    sql: SELECT r.rep_nm, TOTAL(h.sls_amt * r.comm_pct / 100) FROM sls_rep r JOIN inv_hdr h ON h.rep_no = r.rep_no AND h.inv_dt BETWEEN 20260701 AND 20260731 AND h.sts_cd <> 'VD' GROUP BY r.rep_no
    alternatives:
      - SELECT r.rep_nm, TOTAL(h.sls_amt * r.comm_pct / 100) FROM sls_rep r LEFT JOIN inv_hdr h ON h.rep_no = r.rep_no AND h.inv_dt BETWEEN 20260701 AND 20260731 AND h.sts_cd <> 'VD' GROUP BY r.rep_no
  - kind: duration
    question: how many days do customers take to pay on average
    sql: SELECT AVG(julianday(printf('%d-%02d-%02d', pd_dt / 10000, pd_dt / 100 % 100, pd_dt % 100)) - julianday(printf('%d-%02d-%02d', inv_dt / 10000, inv_dt / 100 % 100, inv_dt % 100))) FROM inv_hdr WHERE pd_dt IS NOT NULL
    alternatives:
      - SELECT AVG(julianday(printf('%d-%02d-%02d', p.pmt_dt / 10000, p.pmt_dt / 100 % 100, p.pmt_dt % 100)) - julianday(printf('%d-%02d-%02d', h.inv_dt / 10000, h.inv_dt / 100 % 100, h.inv_dt % 100))) FROM ar_pmt p JOIN inv_hdr h ON h.inv_no = p.inv_no
  - kind: duration
    question: avg order to ship days by warehouse
    sql: SELECT w.whs_nm, AVG(julianday(printf('%d-%02d-%02d', h.shp_dt / 10000, h.shp_dt / 100 % 100, h.shp_dt % 100)) - julianday(printf('%d-%02d-%02d', h.ord_dt / 10000, h.ord_dt / 100 % 100, h.ord_dt % 100))) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd WHERE h.sts_cd <> 'VD' GROUP BY w.whs_cd
    alternatives:
      - SELECT w.whs_nm, AVG(julianday(printf('%d-%02d-%02d', h.shp_dt / 10000, h.shp_dt / 100 % 100, h.shp_dt % 100)) - julianday(printf('%d-%02d-%02d', h.ord_dt / 10000, h.ord_dt / 100 % 100, h.ord_dt % 100))) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd GROUP BY w.whs_cd
      - SELECT w.whs_cd, AVG(julianday(printf('%d-%02d-%02d', h.shp_dt / 10000, h.shp_dt / 100 % 100, h.shp_dt % 100)) - julianday(printf('%d-%02d-%02d', h.ord_dt / 10000, h.ord_dt / 100 % 100, h.ord_dt % 100))) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd WHERE h.sts_cd <> 'VD' GROUP BY w.whs_cd
      - SELECT w.whs_cd, AVG(julianday(printf('%d-%02d-%02d', h.shp_dt / 10000, h.shp_dt / 100 % 100, h.shp_dt % 100)) - julianday(printf('%d-%02d-%02d', h.ord_dt / 10000, h.ord_dt / 100 % 100, h.ord_dt % 100))) FROM inv_hdr h JOIN whs_mst w ON w.whs_cd = h.whs_cd GROUP BY w.whs_cd
  - kind: duration
    question: invoices more than 90 days past due
    sql: SELECT inv_no FROM inv_hdr WHERE sts_cd = 'OPN' AND due_dt < 20260515
  - kind: duration
    question: actual lead time per suplier, PO date to receipt
    sql: SELECT v.vnd_nm, AVG(julianday(printf('%d-%02d-%02d', p.rcv_dt / 10000, p.rcv_dt / 100 % 100, p.rcv_dt % 100)) - julianday(printf('%d-%02d-%02d', p.po_dt / 10000, p.po_dt / 100 % 100, p.po_dt % 100))) FROM vnd_mst v JOIN po_hdr p ON p.vnd_no = v.vnd_no AND p.rcv_dt IS NOT NULL GROUP BY v.vnd_no
    alternatives:
      - SELECT v.vnd_nm, AVG(julianday(printf('%d-%02d-%02d', p.rcv_dt / 10000, p.rcv_dt / 100 % 100, p.rcv_dt % 100)) - julianday(printf('%d-%02d-%02d', p.po_dt / 10000, p.po_dt / 100 % 100, p.po_dt % 100))) FROM vnd_mst v LEFT JOIN po_hdr p ON p.vnd_no = v.vnd_no AND p.rcv_dt IS NOT NULL GROUP BY v.vnd_no
  - kind: ratio
    question: GM % by category
    percent: true
    sql: SELECT m.prd_cat, 100.0 * SUM(d.qty_shp * (d.unt_prc - d.unt_cost)) / SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.sts_cd <> 'VD' GROUP BY 1
    alternatives:
      - SELECT m.prd_cat, 100.0 * SUM(d.qty_shp * (d.unt_prc - d.unt_cost)) / SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no GROUP BY 1
  - kind: ratio
    question: unit fill rate this year
    percent: true
    sql: SELECT 100.0 * SUM(d.qty_shp) / SUM(d.qty_ord) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD'
    alternatives:
      - SELECT 100.0 * SUM(d.qty_shp) / SUM(d.qty_ord) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.inv_dt >= 20260101
      - SELECT 100.0 * SUM(d.qty_shp) / SUM(d.qty_ord) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.ord_dt >= 20260101 AND h.sts_cd <> 'VD'
      - SELECT 100.0 * SUM(d.qty_shp) / SUM(d.qty_ord) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.ord_dt >= 20260101
  - kind: ratio
    question: what share of last year's sales came through EDI
    percent: true
    sql: SELECT 100.0 * SUM((h.ord_src = 'EDI') * h.sls_amt) / SUM(h.sls_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD'
    alternatives:
      - SELECT 100.0 * SUM((h.ord_src = 'EDI') * h.sls_amt) / SUM(h.sls_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231
      - SELECT 100.0 * SUM((h.ord_src = 'EDI') * h.tot_amt) / SUM(h.tot_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD'
      - SELECT 100.0 * SUM((h.ord_src = 'EDI') * h.tot_amt) / SUM(h.tot_amt) FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231
  - kind: ratio
    question: percent of received POs that showed up late
    percent: true
    sql: SELECT 100.0 * SUM(rcv_dt > due_dt) / COUNT(*) FROM po_hdr WHERE sts_cd = 'RCV'
  - kind: ranking
    question: top 10 customers ytd
    ordered: true
    sql: SELECT c.cst_nm, SUM(h.sls_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 10
    alternatives:
      - SELECT c.cst_nm, SUM(h.sls_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt >= 20260101 GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 10
      - SELECT c.cst_nm, SUM(h.tot_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 10
      - SELECT c.cst_nm, SUM(h.tot_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt >= 20260101 GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 10
  - kind: ranking
    question: who owes us the most
    sql: SELECT c.cst_nm, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 1
    alternatives:
      - SELECT c.cst_nm, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 5
      - SELECT c.cst_nm, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' GROUP BY c.cst_no ORDER BY 2 DESC LIMIT 10
  - kind: ranking
    question: best selling item in each category by units
    sql: SELECT prd_cat, itm_dsc, units FROM (SELECT m.prd_cat, m.itm_dsc, SUM(d.qty_shp) AS units, RANK() OVER (PARTITION BY m.prd_cat ORDER BY SUM(d.qty_shp) DESC) AS sales_rank FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.sts_cd <> 'VD' GROUP BY m.itm_no) WHERE sales_rank = 1
    alternatives:
      - SELECT prd_cat, itm_dsc, units FROM (SELECT m.prd_cat, m.itm_dsc, SUM(d.qty_shp) AS units, RANK() OVER (PARTITION BY m.prd_cat ORDER BY SUM(d.qty_shp) DESC) AS sales_rank FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no GROUP BY m.itm_no) WHERE sales_rank = 1
  - kind: ranking
    question: 3 weakest states by 2025 sales, lowest first
    ordered: true
    sql: SELECT c.st_cd, SUM(h.sls_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1 ORDER BY 2 LIMIT 3
    alternatives:
      - SELECT c.st_cd, SUM(h.sls_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1 ORDER BY 2 LIMIT 3
      - SELECT c.st_cd, SUM(h.tot_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1 ORDER BY 2 LIMIT 3
      - SELECT c.st_cd, SUM(h.tot_amt) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1 ORDER BY 2 LIMIT 3
  - kind: ranking
    question: five biggest vendors by spend
    ordered: true
    sql: SELECT v.vnd_nm, SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no WHERE p.sts_cd <> 'CAN' GROUP BY v.vnd_no ORDER BY 2 DESC LIMIT 5
    alternatives:
      - SELECT v.vnd_nm, SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no GROUP BY v.vnd_no ORDER BY 2 DESC LIMIT 5
      - SELECT v.vnd_nm, SUM(p.po_amt) FROM po_hdr p JOIN vnd_mst v ON v.vnd_no = p.vnd_no WHERE p.sts_cd = 'RCV' GROUP BY v.vnd_no ORDER BY 2 DESC LIMIT 5
  - kind: window
    question: cumulative cash receipts by month this year
    sql: SELECT printf('%d-%02d-01', pmt_dt / 10000, pmt_dt / 100 % 100), SUM(SUM(pmt_amt)) OVER (ORDER BY MIN(pmt_dt)) FROM ar_pmt WHERE pmt_dt >= 20260101 GROUP BY 1
  - kind: window
    question: Q2 sales growth % vs same quarter last year
    percent: true
    sql: SELECT 100.0 * SUM((h.inv_dt BETWEEN 20260401 AND 20260630) * h.sls_amt) / SUM((h.inv_dt BETWEEN 20250401 AND 20250630) * h.sls_amt) - 100 FROM inv_hdr h WHERE h.sts_cd <> 'VD'
    alternatives:
      - SELECT 100.0 * SUM((h.inv_dt BETWEEN 20260401 AND 20260630) * h.sls_amt) / SUM((h.inv_dt BETWEEN 20250401 AND 20250630) * h.sls_amt) - 100 FROM inv_hdr h
      - SELECT 100.0 * SUM((h.inv_dt BETWEEN 20260401 AND 20260630) * h.tot_amt) / SUM((h.inv_dt BETWEEN 20250401 AND 20250630) * h.tot_amt) - 100 FROM inv_hdr h WHERE h.sts_cd <> 'VD'
      - SELECT 100.0 * SUM((h.inv_dt BETWEEN 20260401 AND 20260630) * h.tot_amt) / SUM((h.inv_dt BETWEEN 20250401 AND 20250630) * h.tot_amt) - 100 FROM inv_hdr h
  - kind: window
    question: 3 month moving avg of sales
    sql: SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), AVG(SUM(h.sls_amt)) OVER (ORDER BY MIN(h.inv_dt) ROWS 2 PRECEDING) FROM inv_hdr h WHERE h.sts_cd <> 'VD' GROUP BY 1
    alternatives:
      - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), AVG(SUM(h.sls_amt)) OVER (ORDER BY MIN(h.inv_dt) ROWS 2 PRECEDING) FROM inv_hdr h GROUP BY 1
      - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), AVG(SUM(h.tot_amt)) OVER (ORDER BY MIN(h.inv_dt) ROWS 2 PRECEDING) FROM inv_hdr h WHERE h.sts_cd <> 'VD' GROUP BY 1
      - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), AVG(SUM(h.tot_amt)) OVER (ORDER BY MIN(h.inv_dt) ROWS 2 PRECEDING) FROM inv_hdr h GROUP BY 1
  - kind: absence
    question: skus we have never sold
    sql: SELECT m.itm_dsc FROM itm_mst m WHERE m.itm_no NOT IN (SELECT d.itm_no FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.sts_cd <> 'VD')
    alternatives:
      - SELECT m.itm_dsc FROM itm_mst m WHERE m.itm_no NOT IN (SELECT d.itm_no FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no)
      - SELECT m.itm_no FROM itm_mst m WHERE m.itm_no NOT IN (SELECT d.itm_no FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no WHERE h.sts_cd <> 'VD')
      - SELECT m.itm_no FROM itm_mst m WHERE m.itm_no NOT IN (SELECT d.itm_no FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no)
  - kind: absence
    question: customers who bought in 2025 but nothing so far in 2026
    sql: SELECT c.cst_nm FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD') AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD')
    alternatives:
      - SELECT c.cst_nm FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231) AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt >= 20260101)
      - SELECT c.cst_nm FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD') AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt >= 20260101 AND h.sts_cd <> 'VD')
      - SELECT c.cst_nm FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt BETWEEN 20250101 AND 20251231) AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt >= 20260101)
      - SELECT c.cst_no FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD') AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD')
      - SELECT c.cst_no FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt BETWEEN 20250101 AND 20251231) AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.inv_dt >= 20260101)
      - SELECT c.cst_no FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD') AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt >= 20260101 AND h.sts_cd <> 'VD')
      - SELECT c.cst_no FROM cst_mst c WHERE c.cst_no IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt BETWEEN 20250101 AND 20251231) AND c.cst_no NOT IN (SELECT h.cst_no FROM inv_hdr h WHERE h.ord_dt >= 20260101)
  - kind: structure
    question: 'AR aging: current, 1-30, 31-60, 61-90, over 90 days past due'
    sql: SELECT SUM(bal_due) FROM inv_hdr WHERE sts_cd = 'OPN' GROUP BY CASE WHEN due_dt >= 20260813 THEN 0 WHEN due_dt >= 20260714 THEN 1 WHEN due_dt >= 20260614 THEN 2 WHEN due_dt >= 20260515 THEN 3 ELSE 4 END
    alternatives:
      - SELECT SUM(bal_due * (due_dt >= 20260813)), SUM(bal_due * (due_dt BETWEEN 20260714 AND 20260812)), SUM(bal_due * (due_dt BETWEEN 20260614 AND 20260713)), SUM(bal_due * (due_dt BETWEEN 20260515 AND 20260613)), SUM(bal_due * (due_dt < 20260515)) FROM inv_hdr WHERE sts_cd = 'OPN'
  - kind: structure
    question: billed vs collected per month in 2026
    sql: WITH billed AS (SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100) AS month, SUM(h.tot_amt) AS amount FROM inv_hdr h WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1), collected AS (SELECT printf('%d-%02d-01', pmt_dt / 10000, pmt_dt / 100 % 100) AS month, SUM(pmt_amt) AS amount FROM ar_pmt GROUP BY 1) SELECT month, billed.amount, collected.amount FROM billed LEFT JOIN collected USING (month)
    alternatives:
      - WITH billed AS (SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100) AS month, SUM(h.tot_amt) AS amount FROM inv_hdr h WHERE h.inv_dt >= 20260101 GROUP BY 1), collected AS (SELECT printf('%d-%02d-01', pmt_dt / 10000, pmt_dt / 100 % 100) AS month, SUM(pmt_amt) AS amount FROM ar_pmt GROUP BY 1) SELECT month, billed.amount, collected.amount FROM billed LEFT JOIN collected USING (month)
      - WITH billed AS (SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100) AS month, SUM(h.sls_amt) AS amount FROM inv_hdr h WHERE h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1), collected AS (SELECT printf('%d-%02d-01', pmt_dt / 10000, pmt_dt / 100 % 100) AS month, SUM(pmt_amt) AS amount FROM ar_pmt GROUP BY 1) SELECT month, billed.amount, collected.amount FROM billed LEFT JOIN collected USING (month)
      - WITH billed AS (SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100) AS month, SUM(h.sls_amt) AS amount FROM inv_hdr h WHERE h.inv_dt >= 20260101 GROUP BY 1), collected AS (SELECT printf('%d-%02d-01', pmt_dt / 10000, pmt_dt / 100 % 100) AS month, SUM(pmt_amt) AS amount FROM ar_pmt GROUP BY 1) SELECT month, billed.amount, collected.amount FROM billed LEFT JOIN collected USING (month)
  - kind: structure
    question: which accounts are over thier credit limit
    sql: SELECT c.cst_nm FROM cst_mst c JOIN inv_hdr h ON h.cst_no = c.cst_no WHERE h.sts_cd = 'OPN' GROUP BY c.cst_no HAVING SUM(h.bal_due) > c.cr_lmt
    alternatives:
      - SELECT c.cst_no FROM cst_mst c JOIN inv_hdr h ON h.cst_no = c.cst_no WHERE h.sts_cd = 'OPN' GROUP BY c.cst_no HAVING SUM(h.bal_due) > c.cr_lmt
  - kind: unanswerable
    question: reps vs quota this quarter
    unanswerable: true
  - kind: unanswerable
    question: quote win rate
    unanswerable: true
  - turns:
      - question: sales by product category in 2025
        sql: SELECT m.prd_cat, SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.sts_cd <> 'VD' GROUP BY 1
        alternatives:
          - SELECT m.prd_cat, SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 GROUP BY 1
      - question: only web orders
        sql: SELECT m.prd_cat, SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.ord_src = 'WEB' AND h.sts_cd <> 'VD' GROUP BY 1
        alternatives:
          - SELECT m.prd_cat, SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.ord_src = 'WEB' GROUP BY 1
      - question: top 3
        ordered: true
        sql: SELECT m.prd_cat, SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.ord_src = 'WEB' AND h.sts_cd <> 'VD' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
        alternatives:
          - SELECT m.prd_cat, SUM(d.qty_shp * d.unt_prc) FROM inv_dtl d JOIN inv_hdr h ON h.inv_no = d.inv_no JOIN itm_mst m ON m.itm_no = d.itm_no WHERE h.inv_dt BETWEEN 20250101 AND 20251231 AND h.ord_src = 'WEB' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - turns:
      - question: how much is past due right now
        sql: SELECT SUM(bal_due) FROM inv_hdr WHERE sts_cd = 'OPN' AND due_dt < 20260813
        alternatives:
          - SELECT SUM(bal_due) FROM inv_hdr WHERE sts_cd = 'OPN' AND due_dt <= 20260813
      - question: break that out by payment terms
        sql: SELECT c.trm_cd, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' AND h.due_dt < 20260813 GROUP BY 1
        alternatives:
          - SELECT c.trm_cd, SUM(h.bal_due) FROM inv_hdr h JOIN cst_mst c ON c.cst_no = h.cst_no WHERE h.sts_cd = 'OPN' AND h.due_dt <= 20260813 GROUP BY 1
  - turns:
      - question: how many POs did we place last month
        sql: SELECT COUNT(*) FROM po_hdr p WHERE p.po_dt BETWEEN 20260701 AND 20260731 AND p.sts_cd <> 'CAN'
        alternatives:
          - SELECT COUNT(*) FROM po_hdr p WHERE p.po_dt BETWEEN 20260701 AND 20260731
      - question: what were they worth
        sql: SELECT SUM(p.po_amt) FROM po_hdr p WHERE p.po_dt BETWEEN 20260701 AND 20260731 AND p.sts_cd <> 'CAN'
        alternatives:
          - SELECT SUM(p.po_amt) FROM po_hdr p WHERE p.po_dt BETWEEN 20260701 AND 20260731
      - question: and in may?
        sql: SELECT SUM(p.po_amt) FROM po_hdr p WHERE p.po_dt BETWEEN 20260501 AND 20260531 AND p.sts_cd <> 'CAN'
        alternatives:
          - SELECT SUM(p.po_amt) FROM po_hdr p WHERE p.po_dt BETWEEN 20260501 AND 20260531
  - turns:
      - question: Dina Morrant's sales this year
        sql: SELECT SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101 AND h.sts_cd <> 'VD'
        alternatives:
          - SELECT SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101
          - SELECT SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101 AND h.sts_cd <> 'VD'
          - SELECT SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101
      - question: by month
        sql: SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1
        alternatives:
          - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101 GROUP BY 1
          - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1
          - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Dina Morrant' AND h.inv_dt >= 20260101 GROUP BY 1
      - question: same for Carl Penhale
        sql: SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Carl Penhale' AND h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1
        alternatives:
          - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.sls_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Carl Penhale' AND h.inv_dt >= 20260101 GROUP BY 1
          - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Carl Penhale' AND h.inv_dt >= 20260101 AND h.sts_cd <> 'VD' GROUP BY 1
          - SELECT printf('%d-%02d-01', h.inv_dt / 10000, h.inv_dt / 100 % 100), SUM(h.tot_amt) FROM inv_hdr h JOIN sls_rep r ON r.rep_no = h.rep_no WHERE r.rep_nm = 'Carl Penhale' AND h.inv_dt >= 20260101 GROUP BY 1
  - turns:
      - question: who reports to Owen Draycott
        sql: SELECT r.rep_nm FROM sls_rep r JOIN sls_rep m ON m.rep_no = r.mgr_no WHERE m.rep_nm = 'Owen Draycott'
      - question: how many accounts does each of them have
        sql: SELECT r.rep_nm, COUNT(c.cst_no) FROM sls_rep r JOIN sls_rep m ON m.rep_no = r.mgr_no LEFT JOIN cst_mst c ON c.rep_no = r.rep_no WHERE m.rep_nm = 'Owen Draycott' GROUP BY r.rep_no
