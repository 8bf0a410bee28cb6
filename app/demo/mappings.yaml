tables:
  rgn_lkp:
    description: Regions
    columns:
      rgn_nm: Region name
  sls_rep:
    description: Sales reps
  cust_mstr:
    description: Customers
    columns:
      cust_nm: Customer name
      cust_seg_cd: Segment ('RETAIL', 'CORP', 'SMB')
      cty_nm: City
      cr_lmt_amt: Credit limit
      actv_flg: Active ('Y', 'N')
  itm_mstr:
    description: Products
    columns:
      itm_dsc: Product name
      ctgy_nm: Category
      lst_prc: List price
      stk_qty: Units in stock
  ord_hdr:
    description: Orders
    columns:
      ord_dt: Order date, YYYY-MM-DD
      sts_cd: Status ('O' open, 'S' shipped, 'X' cancelled)
      tot_amt: Order total
  ord_dtl:
    description: Order lines
    columns:
      qty: Units sold
  pymt_txn:
    description: Payments
    columns:
      mthd_cd: Method ('CC' card, 'BT' bank transfer, 'CHK' cheque)
  cust_mstr_bak_2019:
    description: Old backup, do not use
joins:
  - sls_rep.rgn_cd = rgn_lkp.rgn_cd
  - cust_mstr.rgn_cd = rgn_lkp.rgn_cd
  - ord_hdr.cust_fk = cust_mstr.cust_id
  - ord_hdr.rep_fk = sls_rep.rep_id
  - ord_dtl.ord_fk = ord_hdr.ord_id
  - ord_dtl.itm_fk = itm_mstr.itm_id
  - pymt_txn.ord_fk = ord_hdr.ord_id
glossary:
  revenue: SUM of ord_hdr.tot_amt
  small business: cust_mstr.cust_seg_cd = 'SMB'
  corporate: cust_mstr.cust_seg_cd = 'CORP'
hide: [cust_mstr.tax_id]
