# Model-labelled.
today: 2026-08-13
questions:
- kind: plain
  question: how many claims are still open
  sql: SELECT COUNT(*) FROM CLM WHERE CLM_STS = 'OPEN'
- kind: plain
  question: total outstanding reserves
  sql: SELECT SUM(OS_RSV_AMT) / 100.0 FROM CLM
- kind: plain
  question: open claims nobody has been assigned to
  sql: SELECT CLM_NO FROM CLM WHERE CLM_STS = 'OPEN' AND ADJ_NO IS NULL
- kind: plain
  question: Which body shops are on our preferred list?
  sql: SELECT VNDR_NM FROM VNDR WHERE VNDR_TYP = 'Body shop' AND PREF_FLG = 'Y'
- kind: plain
  question: who is handling claim 71204
  sql: SELECT a.FRST_NM, a.LST_NM FROM CLM c JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO WHERE c.CLM_NO = 71204
- kind: plain
  question: list claims where they asked for more than $40k
  sql: SELECT CLM_NO FROM CLM WHERE CLMD_AMT > 4000000
- kind: plain
  question: number of theft claims flaged as fraud
  sql: SELECT COUNT(*) FROM CLM WHERE CAUS_CD = 'THF' AND FRD_FLG = 'Y'
- kind: period
  question: what did we pay out last month
  sql: SELECT SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m WHERE m.PMT_DT BETWEEN 20260701 AND 20260731 AND m.VOID_FLG = 'N'
  alternatives:
  - SELECT SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m WHERE m.PMT_DT BETWEEN 20260701 AND 20260731
- kind: period
  question: gwp ytd
  sql: SELECT SUM(p.WRTN_PREM_AMT) / 100.0 FROM PLCY p WHERE p.EFF_DT BETWEEN 20260101 AND 20260813
  alternatives:
  - SELECT SUM(p.WRTN_PREM_AMT) / 100.0 FROM PLCY p WHERE p.EFF_DT BETWEEN 20260101 AND 20260813 AND p.POL_STS <> 'CANCELLED'
- kind: period
  question: new claims last week, how many
  sql: SELECT COUNT(*) FROM CLM WHERE RPT_DT BETWEEN 20260803 AND 20260809
- kind: period
  question: How many hail losses happened between 15 March and 30 June 2025?
  sql: SELECT COUNT(*) FROM CLM WHERE CAUS_CD = 'HAL' AND LSS_DT BETWEEN 20250315 AND 20250630
- kind: period
  question: legal fees h2 2025
  sql: SELECT SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m WHERE m.PMT_TYP = 'LEGAL' AND m.PMT_DT BETWEEN 20250701 AND 20251231 AND m.VOID_FLG = 'N'
  alternatives:
  - SELECT SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m WHERE m.PMT_TYP = 'LEGAL' AND m.PMT_DT BETWEEN 20250701 AND 20251231
- kind: period
  question: count of inspections done in the past 45 days
  sql: SELECT COUNT(*) FROM CLM_INSP WHERE INSP_DT BETWEEN 20260629 AND 20260813
  alternatives:
  - SELECT COUNT(*) FROM CLM_INSP WHERE INSP_DT BETWEEN 20260630 AND 20260813
- kind: period
  question: how many policies run out next month
  sql: SELECT COUNT(*) FROM PLCY WHERE EXP_DT BETWEEN 20260901 AND 20260930 AND POL_STS = 'INFORCE'
  alternatives:
  - SELECT COUNT(*) FROM PLCY WHERE EXP_DT BETWEEN 20260901 AND 20260930
- kind: grain
  question: monthly fnol volume this year
  sql: SELECT printf('%d-%02d-01',RPT_DT/10000,RPT_DT/100%100), COUNT(*) FROM CLM WHERE RPT_DT BETWEEN 20260101 AND 20260813 GROUP BY 1
- kind: grain
  question: indemnity paid each quater of 2025
  sql: SELECT printf('%d-%02d-01',m.PMT_DT/10000,(m.PMT_DT/100%100-1)/3*3+1), SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m WHERE m.PMT_TYP = 'INDEMNITY' AND m.PMT_DT BETWEEN 20250101 AND 20251231 AND m.VOID_FLG = 'N' GROUP BY 1
  alternatives:
  - SELECT printf('%d-%02d-01',m.PMT_DT/10000,(m.PMT_DT/100%100-1)/3*3+1), SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m WHERE m.PMT_TYP = 'INDEMNITY' AND m.PMT_DT BETWEEN 20250101 AND 20251231 GROUP BY 1
- kind: grain
  question: claims reported by day of the week
  sql: SELECT CASE CAST(strftime('%w', printf('%d-%02d-%02d',RPT_DT/10000,RPT_DT/100%100,RPT_DT%100)) AS INTEGER) WHEN 0 THEN 'Sunday' WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' END, COUNT(*) FROM CLM GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w', printf('%d-%02d-%02d',RPT_DT/10000,RPT_DT/100%100,RPT_DT%100)) AS INTEGER), COUNT(*) FROM CLM GROUP BY 1
- kind: grain
  question: what time of day do phone claims come in? count for each hour
  sql: SELECT RPT_TM / 100, COUNT(*) FROM CLM WHERE RPT_CHNL = 'PHONE' GROUP BY 1
- kind: grain
  question: closures per week since june 1
  sql: SELECT date(printf('%d-%02d-%02d',CLS_DT/10000,CLS_DT/100%100,CLS_DT%100), '-6 days', 'weekday 1'), COUNT(*) FROM CLM WHERE CLS_DT >= 20260601 GROUP BY 1
  alternatives:
  - SELECT date(printf('%d-%02d-%02d',CLS_DT/10000,CLS_DT/100%100,CLS_DT%100), '-6 days', 'weekday 1'), COUNT(*) FROM CLM WHERE CLS_DT >= 20260601 AND CLM_STS = 'SETTLED' GROUP BY 1
- kind: breakdown
  question: open caseload per adjuster
  sql: SELECT a.FRST_NM, a.LST_NM, COUNT(*) FROM CLM c JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO WHERE c.CLM_STS = 'OPEN' GROUP BY a.ADJ_NO
  alternatives:
  - SELECT a.FRST_NM, a.LST_NM, COUNT(*) FROM CLM c LEFT JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO WHERE c.CLM_STS = 'OPEN' GROUP BY a.ADJ_NO
  - SELECT a.FRST_NM, a.LST_NM, COUNT(c.CLM_NO) FROM ADJSTR a LEFT JOIN CLM c ON c.ADJ_NO = a.ADJ_NO AND c.CLM_STS = 'OPEN' GROUP BY a.ADJ_NO
- kind: breakdown
  question: claim count and amount claimed by peril
  sql: SELECT l.CAUS_DESC, COUNT(*), SUM(c.CLMD_AMT) / 100.0 FROM CLM c JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD GROUP BY l.CAUS_CD
  alternatives:
  - SELECT l.CAUS_CD, COUNT(*), SUM(c.CLMD_AMT) / 100.0 FROM CLM c JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD GROUP BY l.CAUS_CD
  - SELECT l.CAUS_DESC, COUNT(c.CLM_NO), SUM(c.CLMD_AMT) / 100.0 FROM LSS_CAUS l LEFT JOIN CLM c ON c.CAUS_CD = l.CAUS_CD GROUP BY l.CAUS_CD
  - SELECT l.CAUS_DESC, COUNT(c.CLM_NO), TOTAL(c.CLMD_AMT) / 100.0 FROM LSS_CAUS l LEFT JOIN CLM c ON c.CAUS_CD = l.CAUS_CD GROUP BY l.CAUS_CD
- kind: breakdown
  question: split payouts by line of business and payment type
  sql: SELECT d.LOB_NM, m.PMT_TYP, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN PRDCT d ON d.PRD_CD = p.PRD_CD WHERE m.VOID_FLG = 'N' GROUP BY 1, 2
  alternatives:
  - SELECT d.LOB_NM, m.PMT_TYP, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN PRDCT d ON d.PRD_CD = p.PRD_CD GROUP BY 1, 2
- kind: breakdown
  question: reserves held, by the adjuster's branch
  sql: SELECT b.BR_NM, SUM(c.OS_RSV_AMT) / 100.0 FROM CLM c JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO JOIN BRNCH b ON b.BR_CD = a.BR_CD GROUP BY b.BR_CD
  alternatives:
  - SELECT b.BR_NM, SUM(c.OS_RSV_AMT) / 100.0 FROM CLM c LEFT JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO LEFT JOIN BRNCH b ON b.BR_CD = a.BR_CD GROUP BY b.BR_CD
- kind: breakdown
  question: How many policies do we have in force for each product?
  sql: SELECT d.PRD_DESC, COUNT(*) FROM PLCY p JOIN PRDCT d ON d.PRD_CD = p.PRD_CD WHERE p.POL_STS = 'INFORCE' GROUP BY d.PRD_CD
  alternatives:
  - SELECT d.PRD_CD, COUNT(*) FROM PLCY p JOIN PRDCT d ON d.PRD_CD = p.PRD_CD WHERE p.POL_STS = 'INFORCE' GROUP BY d.PRD_CD
- kind: computed
  question: mileage cost of inspections last year
  sql: SELECT SUM(TRVL_MI * MI_RT_AMT) / 100.0 FROM CLM_INSP WHERE INSP_DT BETWEEN 20250101 AND 20251231
- kind: computed
  question: avg total paid per settled claim
  sql: SELECT SUM(m.PMT_AMT) / 100.0 / COUNT(DISTINCT c.CLM_NO) FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO WHERE c.CLM_STS = 'SETTLED' AND m.VOID_FLG = 'N'
  alternatives:
  - SELECT SUM(m.PMT_AMT) / 100.0 / COUNT(DISTINCT c.CLM_NO) FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO WHERE c.CLM_STS = 'SETTLED'
  - SELECT SUM(m.PMT_AMT) / 100.0 / (SELECT COUNT(*) FROM CLM WHERE CLM_STS = 'SETTLED') FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO WHERE c.CLM_STS = 'SETTLED' AND m.VOID_FLG = 'N'
  - SELECT SUM(m.PMT_AMT) / 100.0 / (SELECT COUNT(*) FROM CLM WHERE CLM_STS = 'SETTLED') FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO WHERE c.CLM_STS = 'SETTLED'
- kind: computed
  question: median amount claimed for water leaks
  sql: SELECT AVG(CLMD_AMT) / 100.0 FROM (SELECT CLMD_AMT, ROW_NUMBER() OVER (ORDER BY CLMD_AMT) AS row_index, COUNT(*) OVER () AS row_count FROM CLM WHERE CAUS_CD = 'WTR') WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
- kind: computed
  question: hours spent on inspections in q2
  sql: SELECT SUM(DUR_MIN) / 60.0 FROM CLM_INSP WHERE INSP_DT BETWEEN 20260401 AND 20260630
- kind: computed
  question: how much comission did each agency earn on 2025 policies
  sql: SELECT g.AGCY_NM, SUM(p.WRTN_PREM_AMT * g.COMM_PCT) / 10000.0 FROM PLCY p JOIN AGCY g ON g.AGCY_NO = p.AGCY_NO WHERE p.EFF_DT BETWEEN 20250101 AND 20251231 GROUP BY g.AGCY_NO
  alternatives:
  - SELECT g.AGCY_NM, SUM(p.WRTN_PREM_AMT * g.COMM_PCT) / 10000.0 FROM PLCY p JOIN AGCY g ON g.AGCY_NO = p.AGCY_NO WHERE p.EFF_DT BETWEEN 20250101 AND 20251231 AND p.POL_STS <> 'CANCELLED' GROUP BY g.AGCY_NO
  - SELECT g.AGCY_NM, TOTAL(p.WRTN_PREM_AMT * g.COMM_PCT) / 10000.0 FROM AGCY g LEFT JOIN PLCY p ON p.AGCY_NO = g.AGCY_NO AND p.EFF_DT BETWEEN 20250101 AND 20251231 GROUP BY g.AGCY_NO
  - SELECT g.AGCY_NM, TOTAL(p.WRTN_PREM_AMT * g.COMM_PCT) / 10000.0 FROM AGCY g LEFT JOIN PLCY p ON p.AGCY_NO = g.AGCY_NO AND p.EFF_DT BETWEEN 20250101 AND 20251231 AND p.POL_STS <> 'CANCELLED' GROUP BY g.AGCY_NO
- kind: duration
  question: On average how many days does it take us to close a claim?
  sql: SELECT AVG(julianday(printf('%d-%02d-%02d',c.CLS_DT/10000,c.CLS_DT/100%100,c.CLS_DT%100)) - julianday(printf('%d-%02d-%02d',c.RPT_DT/10000,c.RPT_DT/100%100,c.RPT_DT%100))) FROM CLM c WHERE c.CLS_DT IS NOT NULL
  alternatives:
  - SELECT AVG(julianday(printf('%d-%02d-%02d',c.CLS_DT/10000,c.CLS_DT/100%100,c.CLS_DT%100)) - julianday(printf('%d-%02d-%02d',c.RPT_DT/10000,c.RPT_DT/100%100,c.RPT_DT%100))) FROM CLM c WHERE c.CLM_STS = 'SETTLED'
- kind: duration
  question: average reporting lag after the loss, by channel
  sql: SELECT RPT_CHNL, AVG(julianday(printf('%d-%02d-%02d',RPT_DT/10000,RPT_DT/100%100,RPT_DT%100)) - julianday(printf('%d-%02d-%02d',LSS_DT/10000,LSS_DT/100%100,LSS_DT%100))) FROM CLM GROUP BY 1
- kind: duration
  question: which claims have been sitting open for over a year
  sql: SELECT CLM_NO FROM CLM WHERE CLM_STS = 'OPEN' AND RPT_DT < 20250813
- kind: duration
  question: how many losses occured within 30 days of the policy starting
  sql: SELECT COUNT(*) FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO WHERE julianday(printf('%d-%02d-%02d',c.LSS_DT/10000,c.LSS_DT/100%100,c.LSS_DT%100)) - julianday(printf('%d-%02d-%02d',p.EFF_DT/10000,p.EFF_DT/100%100,p.EFF_DT%100)) <= 30
  alternatives:
  - SELECT COUNT(*) FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO WHERE julianday(printf('%d-%02d-%02d',c.LSS_DT/10000,c.LSS_DT/100%100,c.LSS_DT%100)) - julianday(printf('%d-%02d-%02d',p.EFF_DT/10000,p.EFF_DT/100%100,p.EFF_DT%100)) <= 29
- kind: ratio
  question: denial rate
  percent: true
  sql: SELECT 100.0 * SUM(CLM_STS = 'DENIED') / COUNT(*) FROM CLM
  alternatives:
  - SELECT 100.0 * SUM(CLM_STS = 'DENIED') / COUNT(*) FROM CLM WHERE CLM_STS != 'OPEN'
  - SELECT 100.0 * SUM(CLM_STS = 'DENIED') / COUNT(*) FROM CLM WHERE CLM_STS IN ('DENIED', 'SETTLED')
- kind: ratio
  question: what share of all the money we paid out was for weather claims
  percent: true
  sql: SELECT 100.0 * SUM(CASE WHEN l.WTHR_FLG = 'Y' THEN m.PMT_AMT ELSE 0 END) / SUM(m.PMT_AMT) FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.VOID_FLG = 'N'
  alternatives:
  - SELECT 100.0 * SUM(CASE WHEN l.WTHR_FLG = 'Y' THEN m.PMT_AMT ELSE 0 END) / SUM(m.PMT_AMT) FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD
- kind: ratio
  question: '% of claims in litigation, motor vs property'
  percent: true
  sql: SELECT d.LOB_NM, 100.0 * SUM(c.LITG_FLG = 'Y') / COUNT(*) FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN PRDCT d ON d.PRD_CD = p.PRD_CD GROUP BY 1
- kind: ratio
  question: paid loss ratio on written premium for homeowners
  percent: true
  sql: SELECT 100.0 * SUM(m.PMT_AMT) / (SELECT SUM(WRTN_PREM_AMT) FROM PLCY WHERE PRD_CD = 'HO') FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO WHERE p.PRD_CD = 'HO' AND m.VOID_FLG = 'N'
  alternatives:
  - SELECT 100.0 * SUM(m.PMT_AMT) / (SELECT SUM(WRTN_PREM_AMT) FROM PLCY WHERE PRD_CD = 'HO') FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO WHERE p.PRD_CD = 'HO' AND m.VOID_FLG = 'N' AND m.PMT_TYP = 'INDEMNITY'
  - SELECT 100.0 * SUM(m.PMT_AMT) / (SELECT SUM(WRTN_PREM_AMT) FROM PLCY WHERE PRD_CD = 'HO') FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO WHERE p.PRD_CD = 'HO'
  - SELECT 100.0 * SUM(m.PMT_AMT) / (SELECT SUM(WRTN_PREM_AMT) FROM PLCY WHERE PRD_CD = 'HO') FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO WHERE p.PRD_CD = 'HO' AND m.PMT_TYP = 'INDEMNITY'
- kind: ranking
  question: top 5 vendors by spend
  ordered: true
  sql: SELECT v.VNDR_NM, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE m.VOID_FLG = 'N' GROUP BY v.VNDR_NO ORDER BY 2 DESC LIMIT 5
  alternatives:
  - SELECT v.VNDR_NM, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO GROUP BY v.VNDR_NO ORDER BY 2 DESC LIMIT 5
- kind: ranking
  question: ten biggest reserves we are carrying right now
  ordered: true
  sql: SELECT CLM_NO, OS_RSV_AMT / 100.0 FROM CLM ORDER BY 2 DESC LIMIT 10
- kind: ranking
  question: who are my 3 slowest adjusters on average days to close
  ordered: true
  sql: SELECT a.FRST_NM, a.LST_NM, AVG(julianday(printf('%d-%02d-%02d',c.CLS_DT/10000,c.CLS_DT/100%100,c.CLS_DT%100)) - julianday(printf('%d-%02d-%02d',c.RPT_DT/10000,c.RPT_DT/100%100,c.RPT_DT%100))) FROM CLM c JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO WHERE c.CLS_DT IS NOT NULL GROUP BY a.ADJ_NO ORDER BY 3 DESC LIMIT 3
  alternatives:
  - SELECT a.FRST_NM, a.LST_NM, AVG(julianday(printf('%d-%02d-%02d',c.CLS_DT/10000,c.CLS_DT/100%100,c.CLS_DT%100)) - julianday(printf('%d-%02d-%02d',c.RPT_DT/10000,c.RPT_DT/100%100,c.RPT_DT%100))) FROM CLM c JOIN ADJSTR a ON a.ADJ_NO = c.ADJ_NO WHERE c.CLM_STS = 'SETTLED' GROUP BY a.ADJ_NO ORDER BY 3 DESC LIMIT 3
- kind: ranking
  question: costliest cause of loss for each product, by amount paid
  sql: SELECT PRD_DESC, CAUS_DESC, paid FROM (SELECT d.PRD_DESC, l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 AS paid, RANK() OVER (PARTITION BY d.PRD_CD ORDER BY SUM(m.PMT_AMT) DESC) AS rank_index FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN PRDCT d ON d.PRD_CD = p.PRD_CD JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.VOID_FLG = 'N' GROUP BY d.PRD_CD, l.CAUS_CD) WHERE rank_index = 1
  alternatives:
  - SELECT PRD_DESC, CAUS_DESC, paid FROM (SELECT d.PRD_DESC, l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 AS paid, RANK() OVER (PARTITION BY d.PRD_CD ORDER BY SUM(m.PMT_AMT) DESC) AS rank_index FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN PRDCT d ON d.PRD_CD = p.PRD_CD JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD GROUP BY d.PRD_CD, l.CAUS_CD) WHERE rank_index = 1
- kind: ranking
  question: Which policyholder has claimed the most money in total?
  sql: SELECT i.FRST_NM, i.LST_NM, SUM(c.CLMD_AMT) / 100.0 FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN INSRD i ON i.INSRD_NO = p.INSRD_NO GROUP BY i.INSRD_NO ORDER BY 3 DESC LIMIT 1
- kind: window
  question: cumulative payouts month by month for 2026
  sql: SELECT month, SUM(paid) OVER (ORDER BY month) FROM (SELECT printf('%d-%02d-01',m.PMT_DT/10000,m.PMT_DT/100%100) AS month, SUM(m.PMT_AMT) / 100.0 AS paid FROM CLM_PMT m WHERE m.PMT_DT BETWEEN 20260101 AND 20260813 AND m.VOID_FLG = 'N' GROUP BY 1)
  alternatives:
  - SELECT month, SUM(paid) OVER (ORDER BY month) FROM (SELECT printf('%d-%02d-01',m.PMT_DT/10000,m.PMT_DT/100%100) AS month, SUM(m.PMT_AMT) / 100.0 AS paid FROM CLM_PMT m WHERE m.PMT_DT BETWEEN 20260101 AND 20260813 GROUP BY 1)
- kind: window
  question: mom % change in claims reported, jan to jul this year
  percent: true
  sql: SELECT month, growth FROM (SELECT month, 100.0 * claim_count / LAG(claim_count) OVER (ORDER BY month) - 100 AS growth FROM (SELECT printf('%d-%02d-01',RPT_DT/10000,RPT_DT/100%100) AS month, COUNT(*) AS claim_count FROM CLM WHERE RPT_DT BETWEEN 20251201 AND 20260731 GROUP BY 1)) WHERE month >= '2026-01-01'
  alternatives:
  - SELECT month, growth FROM (SELECT month, 100.0 * claim_count / LAG(claim_count) OVER (ORDER BY month) - 100 AS growth FROM (SELECT printf('%d-%02d-01',RPT_DT/10000,RPT_DT/100%100) AS month, COUNT(*) AS claim_count FROM CLM WHERE RPT_DT BETWEEN 20251201 AND 20260731 GROUP BY 1)) WHERE month >= '2026-01-01' AND growth IS NOT NULL
  - SELECT month, growth FROM (SELECT month, 100.0 * claim_count / LAG(claim_count) OVER (ORDER BY month) - 100 AS growth FROM (SELECT printf('%d-%02d-01',RPT_DT/10000,RPT_DT/100%100) AS month, COUNT(*) AS claim_count FROM CLM WHERE RPT_DT BETWEEN 20260101 AND 20260731 GROUP BY 1)) WHERE month >= '2026-01-01'
  - SELECT month, growth FROM (SELECT month, 100.0 * claim_count / LAG(claim_count) OVER (ORDER BY month) - 100 AS growth FROM (SELECT printf('%d-%02d-01',RPT_DT/10000,RPT_DT/100%100) AS month, COUNT(*) AS claim_count FROM CLM WHERE RPT_DT BETWEEN 20260101 AND 20260731 GROUP BY 1)) WHERE month >= '2026-01-01' AND growth IS NOT NULL
- kind: window
  question: by what percent were q2 payouts up on q2 last year
  percent: true
  sql: SELECT 100.0 * SUM(CASE WHEN m.PMT_DT BETWEEN 20260401 AND 20260630 THEN m.PMT_AMT END) / SUM(CASE WHEN m.PMT_DT BETWEEN 20250401 AND 20250630 THEN m.PMT_AMT END) - 100 FROM CLM_PMT m WHERE m.VOID_FLG = 'N'
  alternatives:
  - SELECT 100.0 * SUM(CASE WHEN m.PMT_DT BETWEEN 20260401 AND 20260630 THEN m.PMT_AMT END) / SUM(CASE WHEN m.PMT_DT BETWEEN 20250401 AND 20250630 THEN m.PMT_AMT END) - 100 FROM CLM_PMT m
- kind: absence
  question: vendors we've never paid
  sql: SELECT VNDR_NM FROM VNDR v WHERE NOT EXISTS (SELECT 1 FROM CLM_PMT m WHERE m.VNDR_NO = v.VNDR_NO)
- kind: absence
  question: open litigated claims with no inspection
  sql: SELECT CLM_NO FROM CLM c WHERE CLM_STS = 'OPEN' AND LITG_FLG = 'Y' AND NOT EXISTS (SELECT 1 FROM CLM_INSP i WHERE i.CLM_NO = c.CLM_NO)
- kind: structure
  question: 'count claims by size claimed: under 1k, 1k-5k, 5k-20k, 20k+'
  sql: SELECT COUNT(*) FROM CLM GROUP BY CASE WHEN CLMD_AMT < 100000 THEN 1 WHEN CLMD_AMT < 500000 THEN 2 WHEN CLMD_AMT < 2000000 THEN 3 ELSE 4 END
- kind: structure
  question: how many direct reports does each superviser have
  sql: SELECT s.FRST_NM, s.LST_NM, COUNT(*) FROM ADJSTR a JOIN ADJSTR s ON s.ADJ_NO = a.SUPV_ADJ_NO GROUP BY s.ADJ_NO
- kind: structure
  question: premium written vs claims paid, year by year
  sql: SELECT w.year, w.premium, x.paid FROM (SELECT printf('%d-01-01',p.EFF_DT/10000) AS year, SUM(p.WRTN_PREM_AMT) / 100.0 AS premium FROM PLCY p GROUP BY 1) w JOIN (SELECT printf('%d-01-01',m.PMT_DT/10000) AS year, SUM(m.PMT_AMT) / 100.0 AS paid FROM CLM_PMT m WHERE m.VOID_FLG = 'N' GROUP BY 1) x ON x.year = w.year
  alternatives:
  - SELECT w.year, w.premium, x.paid FROM (SELECT printf('%d-01-01',p.EFF_DT/10000) AS year, SUM(p.WRTN_PREM_AMT) / 100.0 AS premium FROM PLCY p GROUP BY 1) w JOIN (SELECT printf('%d-01-01',m.PMT_DT/10000) AS year, SUM(m.PMT_AMT) / 100.0 AS paid FROM CLM_PMT m GROUP BY 1) x ON x.year = w.year
  - SELECT w.year, w.premium, x.paid FROM (SELECT printf('%d-01-01',p.EFF_DT/10000) AS year, SUM(p.WRTN_PREM_AMT) / 100.0 AS premium FROM PLCY p WHERE p.POL_STS != 'CANCELLED' GROUP BY 1) w JOIN (SELECT printf('%d-01-01',m.PMT_DT/10000) AS year, SUM(m.PMT_AMT) / 100.0 AS paid FROM CLM_PMT m WHERE m.VOID_FLG = 'N' GROUP BY 1) x ON x.year = w.year
  - SELECT w.year, w.premium, x.paid FROM (SELECT printf('%d-01-01',p.EFF_DT/10000) AS year, SUM(p.WRTN_PREM_AMT) / 100.0 AS premium FROM PLCY p WHERE p.POL_STS != 'CANCELLED' GROUP BY 1) w JOIN (SELECT printf('%d-01-01',m.PMT_DT/10000) AS year, SUM(m.PMT_AMT) / 100.0 AS paid FROM CLM_PMT m GROUP BY 1) x ON x.year = w.year
- kind: unanswerable
  question: how much have we recovered from reinsurers this year
  unanswerable: true
- kind: unanswerable
  question: claimant satisfaction score by adjuster
  unanswerable: true
- turns:
  - question: payouts by cause of loss so far this year
    sql: SELECT l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.PMT_DT BETWEEN 20260101 AND 20260813 AND m.VOID_FLG = 'N' GROUP BY l.CAUS_CD
    alternatives:
    - SELECT l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.PMT_DT BETWEEN 20260101 AND 20260813 GROUP BY l.CAUS_CD
  - question: same for 2025
    sql: SELECT l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.PMT_DT BETWEEN 20250101 AND 20251231 AND m.VOID_FLG = 'N' GROUP BY l.CAUS_CD
    alternatives:
    - SELECT l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.PMT_DT BETWEEN 20250101 AND 20251231 GROUP BY l.CAUS_CD
  - question: only the worst three
    ordered: true
    sql: SELECT l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.PMT_DT BETWEEN 20250101 AND 20251231 AND m.VOID_FLG = 'N' GROUP BY l.CAUS_CD ORDER BY 2 DESC LIMIT 3
    alternatives:
    - SELECT l.CAUS_DESC, SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN CLM c ON c.CLM_NO = m.CLM_NO JOIN LSS_CAUS l ON l.CAUS_CD = c.CAUS_CD WHERE m.PMT_DT BETWEEN 20250101 AND 20251231 GROUP BY l.CAUS_CD ORDER BY 2 DESC LIMIT 3
- turns:
  - question: how many claims were reported in july
    sql: SELECT COUNT(*) FROM CLM WHERE RPT_DT BETWEEN 20260701 AND 20260731
  - question: how did they come in
    sql: SELECT RPT_CHNL, COUNT(*) FROM CLM WHERE RPT_DT BETWEEN 20260701 AND 20260731 GROUP BY 1
  - question: leave out motor
    sql: SELECT c.RPT_CHNL, COUNT(*) FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN PRDCT d ON d.PRD_CD = p.PRD_CD WHERE c.RPT_DT BETWEEN 20260701 AND 20260731 AND d.LOB_NM <> 'Motor' GROUP BY 1
- turns:
  - question: show me the open fraud cases
    sql: SELECT CLM_NO FROM CLM WHERE CLM_STS = 'OPEN' AND FRD_FLG = 'Y'
  - question: what's reserved on those altogether
    sql: SELECT SUM(OS_RSV_AMT) / 100.0 FROM CLM WHERE CLM_STS = 'OPEN' AND FRD_FLG = 'Y'
- turns:
  - question: total paid to ridgelark roofing
    sql: SELECT SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE v.VNDR_NM = 'Ridgelark Roofing' AND m.VOID_FLG = 'N'
    alternatives:
    - SELECT SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE v.VNDR_NM = 'Ridgelark Roofing'
  - question: per year pls
    sql: SELECT printf('%d-01-01',m.PMT_DT/10000), SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE v.VNDR_NM = 'Ridgelark Roofing' AND m.VOID_FLG = 'N' GROUP BY 1
    alternatives:
    - SELECT printf('%d-01-01',m.PMT_DT/10000), SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE v.VNDR_NM = 'Ridgelark Roofing' GROUP BY 1
  - question: what about dryhollow
    sql: SELECT printf('%d-01-01',m.PMT_DT/10000), SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE v.VNDR_NM = 'Dryhollow Restoration' AND m.VOID_FLG = 'N' GROUP BY 1
    alternatives:
    - SELECT printf('%d-01-01',m.PMT_DT/10000), SUM(m.PMT_AMT) / 100.0 FROM CLM_PMT m JOIN VNDR v ON v.VNDR_NO = m.VNDR_NO WHERE v.VNDR_NM = 'Dryhollow Restoration' GROUP BY 1
- turns:
  - question: number of claims by region of the selling agency
    sql: SELECT b.RGN_NM, COUNT(*) FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN AGCY g ON g.AGCY_NO = p.AGCY_NO JOIN BRNCH b ON b.BR_CD = g.BR_CD GROUP BY 1
  - question: average amount claimed instead
    sql: SELECT b.RGN_NM, AVG(c.CLMD_AMT) / 100.0 FROM CLM c JOIN PLCY p ON p.POL_NO = c.POL_NO JOIN AGCY g ON g.AGCY_NO = p.AGCY_NO JOIN BRNCH b ON b.BR_CD = g.BR_CD GROUP BY 1
