# Model-labelled.
today: 2026-03-18
questions:
- kind: plain
  question: how many live loans do we have
  sql: SELECT COUNT(*) FROM LN_MSTR WHERE LN_STS_CD='AC'
- kind: plain
  question: total outstanding balance on the book
  sql: SELECT SUM(OS_BAL_AMT) FROM LN_MSTR
- kind: plain
  question: list the applications still waiting for a decision
  sql: SELECT APPL_NO FROM LN_APPL WHERE APPL_STS_CD='PN'
- kind: plain
  question: which products are secured
  sql: SELECT PROD_NM FROM PROD_MSTR WHERE SECR_FLG='Y'
- kind: plain
  question: number of self employed custmers with no income recorded
  sql: SELECT COUNT(*) FROM CUST_MSTR WHERE EMP_STS_CD='SE' AND ANN_INC_AMT IS NULL
- kind: plain
  question: what rate is loan 70215 on
  sql: SELECT INT_RT FROM LN_MSTR WHERE LN_NO=70215
- kind: plain
  question: active loans over 20k originally lent that aren't on autopay
  sql: SELECT LN_NO FROM LN_MSTR WHERE LN_STS_CD='AC' AND PRIN_AMT>20000 AND AUTOPAY_FLG='N'
- kind: period
  question: how much have we lent ytd
  sql: SELECT SUM(PRIN_AMT) FROM LN_MSTR WHERE ORIG_DT BETWEEN '2026-01-01' AND '2026-03-18'
- kind: period
  question: '# of apps received last week'
  sql: SELECT COUNT(*) FROM LN_APPL WHERE APPL_DT BETWEEN '2026-03-09' AND '2026-03-15'
- kind: period
  question: total collected mtd
  sql: SELECT SUM(RPMT_AMT) FROM LN_RPMT WHERE RPMT_DT BETWEEN '2026-03-01' AND '2026-03-18' AND RVRS_FLG='N'
  alternatives:
  - SELECT SUM(RPMT_AMT) FROM LN_RPMT WHERE RPMT_DT BETWEEN '2026-03-01' AND '2026-03-18'
- kind: period
  question: What did we write off in the second half of 2025?
  sql: SELECT SUM(WOFF_AMT) FROM LN_MSTR WHERE LN_STS_CD='WO' AND CLS_DT BETWEEN '2025-07-01' AND '2025-12-31'
- kind: period
  question: how many loans mature next quarter
  sql: SELECT COUNT(*) FROM LN_MSTR WHERE MAT_DT BETWEEN '2026-04-01' AND '2026-06-30' AND LN_STS_CD='AC'
- kind: period
  question: late fees collected over the past 90 days
  sql: SELECT SUM(LATE_FEE_AMT) FROM LN_RPMT WHERE RVRS_FLG='N' AND RPMT_DT>='2025-12-18'
- kind: period
  question: number of auto loans paid out since last september
  sql: SELECT COUNT(*) FROM LN_MSTR WHERE PROD_CD='AU' AND ORIG_DT>='2025-09-01'
- kind: grain
  question: origination value by month, 2025
  sql: SELECT date(ORIG_DT,'start of month'), SUM(PRIN_AMT) FROM LN_MSTR WHERE ORIG_DT LIKE '2025%' GROUP BY 1
- kind: grain
  question: quarterly intrest received
  sql: SELECT date(RPMT_DT,'start of month',printf('-%d months',(strftime('%m',RPMT_DT)-1)%3)), SUM(INT_PD_AMT) FROM LN_RPMT WHERE RVRS_FLG='N' GROUP BY 1
  alternatives:
  - SELECT date(RPMT_DT,'start of month',printf('-%d months',(strftime('%m',RPMT_DT)-1)%3)), SUM(INT_PD_AMT) FROM LN_RPMT GROUP BY 1
- kind: grain
  question: weekly application count this year
  sql: SELECT date(APPL_DT,'-6 days','weekday 1'), COUNT(*) FROM LN_APPL WHERE APPL_DT>='2026-01-01' GROUP BY 1
- kind: grain
  question: how many online applications do we get on each day of the week, all time
  sql: SELECT CASE strftime('%w',APPL_DT) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM LN_APPL WHERE CHNL_CD='WB' GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w',APPL_DT) AS INTEGER), COUNT(*) FROM LN_APPL WHERE CHNL_CD='WB' GROUP BY 1
- kind: grain
  question: avg loan size year by year
  sql: SELECT date(ORIG_DT,'start of year'), AVG(PRIN_AMT) FROM LN_MSTR GROUP BY 1
- kind: breakdown
  question: outstanding balance by product
  sql: SELECT PROD_NM, SUM(OS_BAL_AMT) FROM LN_MSTR JOIN PROD_MSTR p USING (PROD_CD) GROUP BY p.PROD_CD
- kind: breakdown
  question: declines by reason
  sql: SELECT k.CD_DESC, COUNT(*) FROM LN_APPL JOIN CD_LKUP k ON k.CD_TYP='DCLN_RSN' AND k.CD_VAL=DCLN_RSN_CD GROUP BY 1
  alternatives:
  - SELECT k.CD_VAL, COUNT(*) FROM LN_APPL JOIN CD_LKUP k ON k.CD_TYP='DCLN_RSN' AND k.CD_VAL=DCLN_RSN_CD GROUP BY 1
- kind: breakdown
  question: 'per branch: number of loans, amount lent and average rate'
  sql: SELECT BR_NM, COUNT(LN_NO), SUM(PRIN_AMT), AVG(INT_RT) FROM BR_MSTR b JOIN LN_MSTR USING (BR_CD) GROUP BY b.BR_CD
  alternatives:
  - SELECT BR_NM, COUNT(LN_NO), SUM(PRIN_AMT), AVG(INT_RT) FROM BR_MSTR b LEFT JOIN LN_MSTR USING (BR_CD) GROUP BY b.BR_CD
  - SELECT BR_NM, COUNT(LN_NO), TOTAL(PRIN_AMT), AVG(INT_RT) FROM BR_MSTR b LEFT JOIN LN_MSTR USING (BR_CD) GROUP BY b.BR_CD
- kind: breakdown
  question: applications by region and channel last year
  sql: SELECT RGN_NM, k.CD_DESC, COUNT(*) FROM LN_APPL JOIN BR_MSTR b USING (BR_CD) JOIN CD_LKUP k ON k.CD_TYP='CHNL' AND k.CD_VAL=CHNL_CD WHERE APPL_DT LIKE '2025%' GROUP BY 1,2
  alternatives:
  - SELECT RGN_NM, k.CD_VAL, COUNT(*) FROM LN_APPL JOIN BR_MSTR b USING (BR_CD) JOIN CD_LKUP k ON k.CD_TYP='CHNL' AND k.CD_VAL=CHNL_CD WHERE APPL_DT LIKE '2025%' GROUP BY 1,2
- kind: breakdown
  question: average credit score of applicants by employment status
  sql: SELECT k.CD_DESC, AVG(CR_SCR) FROM LN_APPL JOIN CUST_MSTR USING (CUST_NO) JOIN CD_LKUP k ON k.CD_TYP='EMP_STS' AND k.CD_VAL=EMP_STS_CD GROUP BY 1
  alternatives:
  - SELECT k.CD_VAL, AVG(CR_SCR) FROM LN_APPL JOIN CUST_MSTR USING (CUST_NO) JOIN CD_LKUP k ON k.CD_TYP='EMP_STS' AND k.CD_VAL=EMP_STS_CD GROUP BY 1
- kind: computed
  question: balance weighted average interest rate on the active book
  percent: true
  sql: SELECT SUM(INT_RT*OS_BAL_AMT)*1.0/SUM(OS_BAL_AMT) FROM LN_MSTR WHERE LN_STS_CD='AC'
- kind: computed
  question: total arrears, principal plus interest
  sql: SELECT SUM(PRIN_DUE_AMT+INT_DUE_AMT) FROM LN_INSTL WHERE INSTL_STS_CD='OD'
- kind: computed
  question: median loan amount
  sql: SELECT AVG(PRIN_AMT) FROM (SELECT PRIN_AMT, ROW_NUMBER() OVER (ORDER BY PRIN_AMT) AS row_index, COUNT(*) OVER () AS row_count FROM LN_MSTR) WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
- kind: computed
  question: on average how much have we lent per borrower
  sql: SELECT SUM(PRIN_AMT)*1.0/COUNT(DISTINCT CUST_NO) FROM LN_MSTR
- kind: computed
  question: avg term in years for each product
  sql: SELECT PROD_NM, AVG(TERM_MTHS)/12.0 FROM LN_MSTR JOIN PROD_MSTR p USING (PROD_CD) GROUP BY p.PROD_CD
- kind: duration
  question: avg time to decison by channel
  sql: SELECT k.CD_DESC, AVG(julianday(DCSN_DT)-julianday(APPL_DT)) FROM LN_APPL JOIN CD_LKUP k ON k.CD_TYP='CHNL' AND k.CD_VAL=CHNL_CD GROUP BY 1
  alternatives:
  - SELECT k.CD_VAL, AVG(julianday(DCSN_DT)-julianday(APPL_DT)) FROM LN_APPL JOIN CD_LKUP k ON k.CD_TYP='CHNL' AND k.CD_VAL=CHNL_CD GROUP BY 1
- kind: duration
  question: How many days from application to payout, on average?
  sql: SELECT AVG(julianday(ORIG_DT)-julianday(APPL_DT)) FROM LN_MSTR JOIN LN_APPL USING (APPL_NO)
- kind: duration
  question: loans that are 90+ dpd
  sql: SELECT DISTINCT LN_NO FROM LN_INSTL WHERE INSTL_STS_CD='OD' AND julianday('2026-03-18')-julianday(DUE_DT)>=90
  alternatives:
  - SELECT COUNT(DISTINCT LN_NO) FROM LN_INSTL WHERE INSTL_STS_CD='OD' AND julianday('2026-03-18')-julianday(DUE_DT)>=90
- kind: duration
  question: average borrower age when the loan was taken out
  sql: SELECT AVG((julianday(ORIG_DT)-julianday(BRTH_DT))/365.25) FROM LN_MSTR JOIN CUST_MSTR USING (CUST_NO)
  alternatives:
  - SELECT AVG(strftime('%Y',ORIG_DT)-strftime('%Y',BRTH_DT)-(strftime('%m-%d',ORIG_DT)<strftime('%m-%d',BRTH_DT))) FROM LN_MSTR JOIN CUST_MSTR USING (CUST_NO)
- kind: ratio
  question: approval rate by branch
  percent: true
  sql: SELECT BR_NM, 100.0*AVG(APPL_STS_CD='AP') FROM LN_APPL JOIN BR_MSTR b USING (BR_CD) GROUP BY b.BR_CD
  alternatives:
  - SELECT BR_NM, 100.0*AVG(APPL_STS_CD='AP') FROM LN_APPL JOIN BR_MSTR b USING (BR_CD) WHERE APPL_STS_CD IN ('AP','DC') GROUP BY b.BR_CD
  - SELECT BR_NM, 100.0*AVG(APPL_STS_CD='AP') FROM LN_APPL JOIN BR_MSTR b USING (BR_CD) WHERE APPL_STS_CD<>'PN' GROUP BY b.BR_CD
- kind: ratio
  question: what % of loans in each product ended up written off
  percent: true
  sql: SELECT PROD_NM, 100.0*AVG(LN_STS_CD='WO') FROM LN_MSTR JOIN PROD_MSTR p USING (PROD_CD) GROUP BY p.PROD_CD
- kind: ratio
  question: unsecured share of the outstanding balance
  percent: true
  sql: SELECT 100.0*SUM(CASE WHEN SECR_FLG='N' THEN OS_BAL_AMT END)/SUM(OS_BAL_AMT) FROM LN_MSTR JOIN PROD_MSTR p USING (PROD_CD)
- kind: ratio
  question: of the instalments due in 2025 what proportion were paid on time
  percent: true
  sql: SELECT 100.0*SUM(PD_DT<=DUE_DT)/COUNT(*) FROM LN_INSTL WHERE DUE_DT LIKE '2025%'
  alternatives:
  - SELECT 100.0*SUM(PD_DT<=DUE_DT)/COUNT(*) FROM LN_INSTL WHERE DUE_DT LIKE '2025%' AND INSTL_STS_CD<>'WO'
- kind: ranking
  question: top 5 loan officers by amount lent last year
  ordered: true
  sql: SELECT FRST_NM, LST_NM, SUM(PRIN_AMT) FROM LN_MSTR JOIN LN_OFCR o USING (OFCR_ID) WHERE ORIG_DT LIKE '2025%' GROUP BY o.OFCR_ID ORDER BY 3 DESC LIMIT 5
- kind: ranking
  question: 10 borowers who owe us the most
  ordered: true
  sql: SELECT FRST_NM, LST_NM, SUM(OS_BAL_AMT) FROM LN_MSTR JOIN CUST_MSTR c USING (CUST_NO) GROUP BY c.CUST_NO ORDER BY 3 DESC LIMIT 10
- kind: ranking
  question: branch with the highest arrears
  sql: SELECT BR_NM, SUM(PRIN_DUE_AMT+INT_DUE_AMT) FROM LN_INSTL JOIN LN_MSTR USING (LN_NO) JOIN BR_MSTR b USING (BR_CD) WHERE INSTL_STS_CD='OD' GROUP BY b.BR_CD ORDER BY 2 DESC LIMIT 1
- kind: ranking
  question: biggest product in each region by amount lent
  sql: SELECT RGN_NM, PROD_NM, amount FROM (SELECT RGN_NM, PROD_NM, SUM(PRIN_AMT) AS amount, RANK() OVER (PARTITION BY RGN_NM ORDER BY SUM(PRIN_AMT) DESC) AS amount_rank FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) JOIN PROD_MSTR p USING (PROD_CD) GROUP BY 1,2) WHERE amount_rank=1
- kind: ranking
  question: bottom two products for origination fees charged
  ordered: true
  sql: SELECT PROD_NM, SUM(ORIG_FEE_AMT) FROM LN_MSTR JOIN PROD_MSTR p USING (PROD_CD) GROUP BY p.PROD_CD ORDER BY 2 LIMIT 2
- kind: window
  question: running total of repayments by month for 2025
  sql: SELECT date(RPMT_DT,'start of month'), SUM(SUM(RPMT_AMT)) OVER (ORDER BY date(RPMT_DT,'start of month')) FROM LN_RPMT WHERE RPMT_DT LIKE '2025%' AND RVRS_FLG='N' GROUP BY 1
  alternatives:
  - SELECT date(RPMT_DT,'start of month'), SUM(SUM(RPMT_AMT)) OVER (ORDER BY date(RPMT_DT,'start of month')) FROM LN_RPMT WHERE RPMT_DT LIKE '2025%' GROUP BY 1
- kind: window
  question: mom % change in application numbers last year
  percent: true
  sql: SELECT month_start, growth FROM (SELECT date(APPL_DT,'start of month') AS month_start, 100.0*COUNT(*)/LAG(COUNT(*)) OVER (ORDER BY date(APPL_DT,'start of month'))-100 AS growth FROM LN_APPL GROUP BY 1) WHERE month_start LIKE '2025%'
  alternatives:
  - SELECT month_start, growth FROM (SELECT date(APPL_DT,'start of month') AS month_start, 100.0*COUNT(*)/LAG(COUNT(*)) OVER (ORDER BY date(APPL_DT,'start of month'))-100 AS growth FROM LN_APPL WHERE APPL_DT>='2025-01-01' GROUP BY 1) WHERE month_start LIKE '2025%'
  - SELECT month_start, growth FROM (SELECT date(APPL_DT,'start of month') AS month_start, 100.0*COUNT(*)/LAG(COUNT(*)) OVER (ORDER BY date(APPL_DT,'start of month'))-100 AS growth FROM LN_APPL WHERE APPL_DT>='2025-01-01' GROUP BY 1) WHERE month_start LIKE '2025%' AND growth IS NOT NULL
- kind: window
  question: amount lent in Q4 2025 vs Q4 2024
  sql: SELECT date(ORIG_DT,'start of month',printf('-%d months',(strftime('%m',ORIG_DT)-1)%3)), SUM(PRIN_AMT) FROM LN_MSTR WHERE ORIG_DT BETWEEN '2025-10-01' AND '2025-12-31' OR ORIG_DT BETWEEN '2024-10-01' AND '2024-12-31' GROUP BY 1
  alternatives:
  - SELECT SUM(CASE WHEN ORIG_DT BETWEEN '2025-10-01' AND '2025-12-31' THEN PRIN_AMT END), SUM(CASE WHEN ORIG_DT BETWEEN '2024-10-01' AND '2024-12-31' THEN PRIN_AMT END) FROM LN_MSTR
- kind: absence
  question: how many approved applications never turned into a loan
  sql: SELECT COUNT(*) FROM LN_APPL WHERE APPL_STS_CD='AP' AND APPL_NO NOT IN (SELECT APPL_NO FROM LN_MSTR)
- kind: absence
  question: any branches that haven't written a single loan?
  sql: SELECT BR_NM FROM BR_MSTR WHERE BR_CD NOT IN (SELECT BR_CD FROM LN_MSTR)
- kind: structure
  question: 'loan count by size band: under 5k, 5k to under 15k, 15k and up'
  sql: SELECT COUNT(*) FROM LN_MSTR GROUP BY CASE WHEN PRIN_AMT<5000 THEN 1 WHEN PRIN_AMT<15000 THEN 2 ELSE 3 END
  alternatives:
  - SELECT SUM(PRIN_AMT<5000), SUM(PRIN_AMT>=5000 AND PRIN_AMT<15000), SUM(PRIN_AMT>=15000) FROM LN_MSTR
- kind: structure
  question: who reports to Owen Tarrant
  sql: SELECT o.FRST_NM, o.LST_NM FROM LN_OFCR o JOIN LN_OFCR m ON m.OFCR_ID=o.MGR_ID WHERE m.FRST_NM='Owen' AND m.LST_NM='Tarrant'
  alternatives:
  - SELECT o.FRST_NM, o.LST_NM FROM LN_OFCR o JOIN LN_OFCR m ON m.OFCR_ID=o.MGR_ID WHERE m.FRST_NM='Owen' AND m.LST_NM='Tarrant' AND o.ACTV_FLG='Y'
- kind: structure
  question: amount due vs amount collected for each month of 2025
  sql: SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(RPMT_AMT) AS amount_collected FROM LN_RPMT WHERE RVRS_FLG='N' GROUP BY 1) USING (month_start)
  alternatives:
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(RPMT_AMT) AS amount_collected FROM LN_RPMT GROUP BY 1) USING (month_start)
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(PRIN_PD_AMT+INT_PD_AMT) AS amount_collected FROM LN_RPMT WHERE RVRS_FLG='N' GROUP BY 1) USING (month_start)
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(PRIN_PD_AMT+INT_PD_AMT) AS amount_collected FROM LN_RPMT GROUP BY 1) USING (month_start)
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' AND INSTL_STS_CD<>'WO' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(RPMT_AMT) AS amount_collected FROM LN_RPMT WHERE RVRS_FLG='N' GROUP BY 1) USING (month_start)
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' AND INSTL_STS_CD<>'WO' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(RPMT_AMT) AS amount_collected FROM LN_RPMT GROUP BY 1) USING (month_start)
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' AND INSTL_STS_CD<>'WO' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(PRIN_PD_AMT+INT_PD_AMT) AS amount_collected FROM LN_RPMT WHERE RVRS_FLG='N' GROUP BY 1) USING (month_start)
  - SELECT month_start, amount_due, amount_collected FROM (SELECT date(DUE_DT,'start of month') AS month_start, SUM(PRIN_DUE_AMT+INT_DUE_AMT) AS amount_due FROM LN_INSTL WHERE DUE_DT LIKE '2025%' AND INSTL_STS_CD<>'WO' GROUP BY 1) JOIN (SELECT date(RPMT_DT,'start of month') AS month_start, SUM(PRIN_PD_AMT+INT_PD_AMT) AS amount_collected FROM LN_RPMT GROUP BY 1) USING (month_start)
- kind: unanswerable
  question: average ltv on auto loans against the vehicle valuation
  unanswerable: true
- kind: unanswerable
  question: how many customer complaints did we get last quater
  unanswerable: true
- turns:
  - question: amount lent by branch in 2025
    sql: SELECT BR_NM, SUM(PRIN_AMT) FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) WHERE ORIG_DT LIKE '2025%' GROUP BY b.BR_CD
  - question: only personal loans
    sql: SELECT BR_NM, SUM(PRIN_AMT) FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) WHERE ORIG_DT LIKE '2025%' AND PROD_CD='PL' GROUP BY b.BR_CD
  - question: best three
    ordered: true
    sql: SELECT BR_NM, SUM(PRIN_AMT) FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) WHERE ORIG_DT LIKE '2025%' AND PROD_CD='PL' GROUP BY b.BR_CD ORDER BY 2 DESC LIMIT 3
- turns:
  - question: how many applications came in last month
    sql: SELECT COUNT(*) FROM LN_APPL WHERE APPL_DT LIKE '2026-02%'
  - question: how many of those were turned down
    sql: SELECT COUNT(*) FROM LN_APPL WHERE APPL_DT LIKE '2026-02%' AND APPL_STS_CD='DC'
  - question: by product pls
    sql: SELECT PROD_NM, COUNT(*) FROM LN_APPL JOIN PROD_MSTR p USING (PROD_CD) WHERE APPL_DT LIKE '2026-02%' AND APPL_STS_CD='DC' GROUP BY p.PROD_CD
- turns:
  - question: value of repayments by payment method this year
    sql: SELECT k.CD_DESC, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2026%' AND RVRS_FLG='N' GROUP BY 1
    alternatives:
    - SELECT k.CD_DESC, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2026%' GROUP BY 1
    - SELECT k.CD_VAL, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2026%' AND RVRS_FLG='N' GROUP BY 1
    - SELECT k.CD_VAL, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2026%' GROUP BY 1
  - question: and for 2024
    sql: SELECT k.CD_DESC, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2024%' AND RVRS_FLG='N' GROUP BY 1
    alternatives:
    - SELECT k.CD_DESC, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2024%' GROUP BY 1
    - SELECT k.CD_VAL, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2024%' AND RVRS_FLG='N' GROUP BY 1
    - SELECT k.CD_VAL, SUM(RPMT_AMT) FROM LN_RPMT JOIN CD_LKUP k ON k.CD_TYP='PMT_MTHD' AND k.CD_VAL=PMT_MTHD_CD WHERE RPMT_DT LIKE '2024%' GROUP BY 1
- turns:
  - question: avg interest rate on debt consolidation loans
    sql: SELECT AVG(INT_RT) FROM LN_MSTR WHERE PROD_CD='DC'
  - question: home improvement?
    sql: SELECT AVG(INT_RT) FROM LN_MSTR WHERE PROD_CD='HI'
- turns:
  - question: number of written off loans per region
    sql: SELECT RGN_NM, COUNT(*) FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) WHERE LN_STS_CD='WO' GROUP BY 1
  - question: show the amount written off instead
    sql: SELECT RGN_NM, SUM(WOFF_AMT) FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) WHERE LN_STS_CD='WO' GROUP BY 1
  - question: drill into the north by branch
    sql: SELECT BR_NM, SUM(WOFF_AMT) FROM LN_MSTR JOIN BR_MSTR b USING (BR_CD) WHERE LN_STS_CD='WO' AND RGN_NM='North' GROUP BY b.BR_CD
