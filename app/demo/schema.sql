-- The order system of an invented hardware wholesaler, twenty years old: no foreign keys, short names, coded values.
CREATE TABLE rgn_lkp (rgn_cd TEXT PRIMARY KEY, rgn_nm TEXT);
CREATE TABLE sls_rep (rep_id INTEGER PRIMARY KEY, rep_nm TEXT, rgn_cd TEXT, hire_dt TEXT);
CREATE TABLE cust_mstr (
    cust_id INTEGER PRIMARY KEY, cust_nm TEXT, cust_seg_cd TEXT, cty_nm TEXT, rgn_cd TEXT,
    cr_lmt_amt REAL, actv_flg TEXT, tax_id TEXT
);
CREATE TABLE itm_mstr (itm_id INTEGER PRIMARY KEY, itm_dsc TEXT, ctgy_nm TEXT, lst_prc REAL, stk_qty INTEGER);
CREATE TABLE ord_hdr (ord_id INTEGER PRIMARY KEY, cust_fk INTEGER, rep_fk INTEGER, ord_dt TEXT, sts_cd TEXT, tot_amt REAL);
CREATE TABLE ord_dtl (ord_fk INTEGER, ln_no INTEGER, itm_fk INTEGER, qty INTEGER, ln_amt REAL, PRIMARY KEY (ord_fk, ln_no));
CREATE TABLE pymt_txn (pymt_id INTEGER PRIMARY KEY, ord_fk INTEGER, pymt_dt TEXT, mthd_cd TEXT, pymt_amt REAL);
CREATE TABLE cust_mstr_bak_2019 (cust_id INTEGER, cust_nm TEXT, cust_seg_cd TEXT);
