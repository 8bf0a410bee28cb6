# Model-labelled.
today: 2026-09-16
questions:
- kind: plain
  question: how many live engagements do we have
  sql: SELECT COUNT(*) FROM Projects WHERE Status = 'Active'
- kind: plain
  question: list our key accounts
  sql: SELECT Name FROM Clients WHERE IsKeyAccount = 1
- kind: plain
  question: total AR outstanding
  sql: SELECT SUM(BalanceCents) / 100.0 FROM OpenReceivables
- kind: plain
  question: whats leila farrant's standard rate
  sql: SELECT StandardRateCents / 100.0 FROM Employees WHERE FirstName = 'Leila' AND LastName = 'Farrant'
- kind: plain
  question: clients with no account owner
  sql: SELECT Name FROM Clients WHERE AccountOwnerId IS NULL
- kind: plain
  question: fixed fee projects with a budget over 75k
  sql: SELECT Name FROM Projects WHERE BillingType = 'Fixed Fee' AND BudgetCents > 7500000
  alternatives:
  - SELECT Code FROM Projects WHERE BillingType = 'Fixed Fee' AND BudgetCents > 7500000
- kind: plain
  question: how many expense claims are missing a reciept
  sql: SELECT COUNT(*) FROM Expenses x WHERE HasReceipt = 0
  alternatives:
  - SELECT COUNT(*) FROM Expenses x WHERE HasReceipt = 0 AND x.Status <> 'Rejected'
- kind: period
  question: What did we invoice last quarter?
  sql: SELECT SUM(i.TotalCents) / 100.0 FROM Invoices i WHERE i.IssueDate >= '2026-04-01' AND i.IssueDate < '2026-07-01' AND i.Status <> 'Void'
  alternatives:
  - SELECT SUM(i.TotalCents) / 100.0 FROM Invoices i WHERE i.IssueDate >= '2026-04-01' AND i.IssueDate < '2026-07-01'
- kind: period
  question: billable hrs mtd
  sql: SELECT SUM(Hours) FROM TimesheetEntries t WHERE IsBillable = 1 AND t.WorkDate >= '2026-09-01' AND t.WorkDate < '2026-09-17'
- kind: period
  question: cash in over the last 90 days
  sql: SELECT SUM(AmountCents) / 100.0 FROM Payments WHERE ReceivedDate >= '2026-06-18'
  alternatives:
  - SELECT SUM(AmountCents) / 100.0 FROM Payments WHERE ReceivedDate >= '2026-06-19'
- kind: period
  question: airfare spend h1 2026
  sql: SELECT SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE Category = 'Airfare' AND x.ExpenseDate >= '2026-01-01' AND x.ExpenseDate < '2026-07-01'
  alternatives:
  - SELECT SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE Category = 'Airfare' AND x.ExpenseDate >= '2026-01-01' AND x.ExpenseDate < '2026-07-01' AND x.Status <> 'Rejected'
- kind: period
  question: which projects kicked off since june 1
  sql: SELECT Name FROM Projects WHERE StartDate >= '2026-06-01' AND StartDate <= '2026-09-16'
  alternatives:
  - SELECT Code FROM Projects WHERE StartDate >= '2026-06-01' AND StartDate <= '2026-09-16'
- kind: period
  question: hours logged two weeks ago
  sql: SELECT SUM(Hours) FROM TimesheetEntries t WHERE t.WorkDate >= '2026-08-31' AND t.WorkDate < '2026-09-07'
- kind: period
  question: unpaid invoices falling due next month
  sql: SELECT InvoiceNumber FROM Invoices WHERE Status IN ('Sent', 'Partially Paid') AND DueDate >= '2026-10-01' AND DueDate < '2026-11-01'
  alternatives:
  - SELECT Id FROM Invoices WHERE Status IN ('Sent', 'Partially Paid') AND DueDate >= '2026-10-01' AND DueDate < '2026-11-01'
- kind: grain
  question: monthly billings 2026
  sql: SELECT date(i.IssueDate, 'start of month'), SUM(i.TotalCents) / 100.0 FROM Invoices i WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND i.Status <> 'Void' GROUP BY 1
  alternatives:
  - SELECT date(i.IssueDate, 'start of month'), SUM(i.TotalCents) / 100.0 FROM Invoices i WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' GROUP BY 1
- kind: grain
  question: project starts per quarter last year
  sql: SELECT printf('%s-%02d-01', strftime('%Y', StartDate), (strftime('%m', StartDate) - 1) / 3 * 3 + 1), COUNT(*) FROM Projects WHERE StartDate >= '2025-01-01' AND StartDate < '2026-01-01' GROUP BY 1
  alternatives:
  - SELECT printf('%s-%02d-01', strftime('%Y', StartDate), (strftime('%m', StartDate) - 1) / 3 * 3 + 1), COUNT(*) FROM Projects WHERE StartDate >= '2025-01-01' AND StartDate < '2026-01-01' AND Status <> 'Cancelled' GROUP BY 1
- kind: grain
  question: billable hours week by week since aug 3
  sql: SELECT date(t.WorkDate, '-6 days', 'weekday 1'), SUM(Hours) FROM TimesheetEntries t WHERE IsBillable = 1 AND t.WorkDate >= '2026-08-03' GROUP BY 1
- kind: grain
  question: cash collected each year
  sql: SELECT date(ReceivedDate, 'start of year'), SUM(AmountCents) / 100.0 FROM Payments GROUP BY 1
- kind: grain
  question: hours worked by day of week
  sql: SELECT CASE strftime('%w', t.WorkDate) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, SUM(Hours) FROM TimesheetEntries t GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w', t.WorkDate) AS INTEGER), SUM(Hours) FROM TimesheetEntries t GROUP BY 1
- kind: breakdown
  question: ytd revenue by practice
  sql: SELECT p.Practice, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Projects p ON p.Id = i.ProjectId WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND i.Status <> 'Void' GROUP BY 1
  alternatives:
  - SELECT p.Practice, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Projects p ON p.Id = i.ProjectId WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' GROUP BY 1
  - SELECT p.Practice, SUM(l.Quantity * l.UnitPriceCents) / 100.0 FROM Invoices i JOIN Projects p ON p.Id = i.ProjectId JOIN InvoiceLines l ON l.InvoiceId = i.Id WHERE l.LineType = 'Fees' AND i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND i.Status <> 'Void' GROUP BY 1
  - SELECT p.Practice, SUM(l.Quantity * l.UnitPriceCents) / 100.0 FROM Invoices i JOIN Projects p ON p.Id = i.ProjectId JOIN InvoiceLines l ON l.InvoiceId = i.Id WHERE l.LineType = 'Fees' AND i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' GROUP BY 1
- kind: breakdown
  question: current headcount by office and grade
  sql: SELECT o.City, e.Grade, COUNT(*) FROM Employees e JOIN Offices o ON o.Id = e.OfficeId WHERE e.LeaveDate IS NULL GROUP BY o.Id, e.Grade
  alternatives:
  - SELECT o.City, e.Grade, COUNT(*) FROM Employees e JOIN Offices o ON o.Id = e.OfficeId WHERE e.LeaveDate IS NULL AND e.IsContractor = 0 GROUP BY o.Id, e.Grade
- kind: breakdown
  question: expences by category for 2025
  sql: SELECT Category, SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE x.ExpenseDate >= '2025-01-01' AND x.ExpenseDate < '2026-01-01' GROUP BY 1
  alternatives:
  - SELECT Category, SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE x.ExpenseDate >= '2025-01-01' AND x.ExpenseDate < '2026-01-01' AND x.Status <> 'Rejected' GROUP BY 1
- kind: breakdown
  question: number of projects and total budget per project lead
  sql: SELECT e.FirstName, e.LastName, COUNT(*), SUM(p.BudgetCents) / 100.0 FROM Projects p JOIN Employees e ON e.Id = p.LeadEmployeeId GROUP BY e.Id
  alternatives:
  - SELECT e.FirstName, e.LastName, COUNT(*), SUM(p.BudgetCents) / 100.0 FROM Projects p JOIN Employees e ON e.Id = p.LeadEmployeeId WHERE p.Status <> 'Cancelled' GROUP BY e.Id
- kind: breakdown
  question: How much have we billed in each client sector?
  sql: SELECT c.Industry, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId AND i.Status <> 'Void' GROUP BY 1
  alternatives:
  - SELECT c.Industry, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId AND i.Status <> 'Void' WHERE c.Industry IS NOT NULL GROUP BY 1
  - SELECT c.Industry, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId GROUP BY 1
  - SELECT c.Industry, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE c.Industry IS NOT NULL GROUP BY 1
- kind: computed
  question: value of billable time logged in august
  sql: SELECT SUM(Hours * HourlyRateCents) / 100.0 FROM TimesheetEntries t WHERE IsBillable = 1 AND t.WorkDate >= '2026-08-01' AND t.WorkDate < '2026-09-01'
- kind: computed
  question: labour cost per practice this year
  sql: SELECT p.Practice, SUM(t.Hours * e.HourlyCostCents) / 100.0 FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId JOIN Projects p ON p.Id = t.ProjectId WHERE t.WorkDate >= '2026-01-01' AND t.WorkDate < '2026-09-17' GROUP BY 1
- kind: computed
  question: median invoice size
  sql: SELECT AVG(TotalCents) / 100.0 FROM (SELECT TotalCents, ROW_NUMBER() OVER (ORDER BY TotalCents) AS RowIndex, COUNT(*) OVER () AS RowCount FROM Invoices) WHERE RowIndex IN ((RowCount + 1) / 2, (RowCount + 2) / 2)
  alternatives:
  - SELECT AVG(TotalCents) / 100.0 FROM (SELECT TotalCents, ROW_NUMBER() OVER (ORDER BY TotalCents) AS RowIndex, COUNT(*) OVER () AS RowCount FROM Invoices WHERE Status <> 'Void') WHERE RowIndex IN ((RowCount + 1) / 2, (RowCount + 2) / 2)
- kind: computed
  question: avg billings per client in 2025
  sql: SELECT SUM(i.TotalCents) / 100.0 / COUNT(DISTINCT ClientId) FROM Invoices i WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' AND i.Status <> 'Void'
  alternatives:
  - SELECT SUM(i.TotalCents) / 100.0 / COUNT(DISTINCT ClientId) FROM Invoices i WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01'
- kind: computed
  question: how many days did we spend in workshops last year, at 8h a day
  sql: SELECT SUM(Hours) / 8.0 FROM TimesheetEntries t WHERE Activity = 'Workshop' AND t.WorkDate >= '2025-01-01' AND t.WorkDate < '2026-01-01'
- kind: duration
  question: avg days to pay by client
  sql: SELECT c.Name, AVG(julianday(i.PaidDate) - julianday(i.IssueDate)) FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.PaidDate IS NOT NULL GROUP BY c.Id
  alternatives:
  - SELECT c.Name, AVG(julianday(y.ReceivedDate) - julianday(i.IssueDate)) FROM Invoices i JOIN Clients c ON c.Id = i.ClientId JOIN Payments y ON y.InvoiceId = i.Id GROUP BY c.Id
- kind: duration
  question: On average, how many days does a strategy project take from start to finish?
  sql: SELECT AVG(julianday(CompletedDate) - julianday(StartDate)) FROM Projects WHERE Practice = 'Strategy' AND CompletedDate IS NOT NULL
- kind: duration
  question: unpaid invoices more than 60 days past due
  sql: SELECT InvoiceNumber FROM OpenReceivables WHERE julianday('2026-09-16') - julianday(DueDate) > 60
  alternatives:
  - SELECT InvoiceId FROM OpenReceivables WHERE julianday('2026-09-16') - julianday(DueDate) > 60
- kind: duration
  question: average tenure of current staff in years
  sql: SELECT AVG((julianday('2026-09-16') - julianday(HireDate)) / 365.25) FROM Employees WHERE LeaveDate IS NULL
  alternatives:
  - SELECT AVG((julianday('2026-09-16') - julianday(HireDate)) / 365.25) FROM Employees WHERE LeaveDate IS NULL AND IsContractor = 0
  - SELECT AVG((julianday('2026-09-16') - julianday(HireDate)) / 365.0) FROM Employees WHERE LeaveDate IS NULL
  - SELECT AVG((julianday('2026-09-16') - julianday(HireDate)) / 365.0) FROM Employees WHERE LeaveDate IS NULL AND IsContractor = 0
- kind: ratio
  question: utilisation by grade ytd
  percent: true
  sql: SELECT e.Grade, 100.0 * SUM(t.Hours * t.IsBillable) / SUM(t.Hours) FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId WHERE t.WorkDate >= '2026-01-01' AND t.WorkDate < '2026-09-17' GROUP BY 1
- kind: ratio
  question: what % of finished projects came in late
  percent: true
  sql: SELECT 100.0 * SUM(CompletedDate > PlannedEndDate) / COUNT(*) FROM Projects WHERE Status = 'Completed'
- kind: ratio
  question: halvorn's share of 2025 billings
  percent: true
  sql: SELECT 100.0 * SUM(CASE WHEN c.Name = 'Halvorn Bank' THEN i.TotalCents ELSE 0 END) / SUM(i.TotalCents) FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' AND i.Status <> 'Void'
  alternatives:
  - SELECT 100.0 * SUM(CASE WHEN c.Name = 'Halvorn Bank' THEN i.TotalCents ELSE 0 END) / SUM(i.TotalCents) FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01'
- kind: ratio
  question: percentage of hours done by contracters
  percent: true
  sql: SELECT 100.0 * SUM(t.Hours * e.IsContractor) / SUM(t.Hours) FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId
- kind: ranking
  question: five biggest clients by billings, all time
  ordered: true
  sql: SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId AND i.Status <> 'Void' GROUP BY c.Id ORDER BY 2 DESC LIMIT 5
  alternatives:
  - SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId GROUP BY c.Id ORDER BY 2 DESC LIMIT 5
- kind: ranking
  question: who claimed the most in expenses last year
  sql: SELECT e.FirstName, e.LastName, SUM(x.AmountCents) / 100.0 FROM Expenses x JOIN Employees e ON e.Id = x.EmployeeId WHERE x.ExpenseDate >= '2025-01-01' AND x.ExpenseDate < '2026-01-01' GROUP BY e.Id ORDER BY 3 DESC LIMIT 1
  alternatives:
  - SELECT e.FirstName, e.LastName, SUM(x.AmountCents) / 100.0 FROM Expenses x JOIN Employees e ON e.Id = x.EmployeeId WHERE x.ExpenseDate >= '2025-01-01' AND x.ExpenseDate < '2026-01-01' AND x.Status <> 'Rejected' GROUP BY e.Id ORDER BY 3 DESC LIMIT 1
- kind: ranking
  question: top person in each office for billable hours this year
  sql: SELECT City, FirstName, LastName, BillableHours FROM (SELECT o.City, e.FirstName, e.LastName, SUM(t.Hours) AS BillableHours, RANK() OVER (PARTITION BY o.Id ORDER BY SUM(t.Hours) DESC) AS HoursRank FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId JOIN Offices o ON o.Id = e.OfficeId WHERE t.IsBillable = 1 AND t.WorkDate >= '2026-01-01' AND t.WorkDate < '2026-09-17' GROUP BY e.Id) WHERE HoursRank = 1
- kind: ranking
  question: 3 smallest active projects by fee budget
  ordered: true
  sql: SELECT Name, BudgetCents / 100.0 FROM Projects WHERE Status = 'Active' ORDER BY 2 LIMIT 3
  alternatives:
  - SELECT Code, BudgetCents / 100.0 FROM Projects WHERE Status = 'Active' ORDER BY 2 LIMIT 3
- kind: ranking
  question: which client owes us the most
  sql: SELECT c.Name, SUM(r.BalanceCents) / 100.0 FROM OpenReceivables r JOIN Clients c ON c.Id = r.ClientId GROUP BY c.Id ORDER BY 2 DESC LIMIT 1
- kind: window
  question: cumulative billings month by month for 2025
  sql: SELECT date(i.IssueDate, 'start of month'), SUM(SUM(i.TotalCents)) OVER (ORDER BY date(i.IssueDate, 'start of month')) / 100.0 FROM Invoices i WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' AND i.Status <> 'Void' GROUP BY 1
  alternatives:
  - SELECT date(i.IssueDate, 'start of month'), SUM(SUM(i.TotalCents)) OVER (ORDER BY date(i.IssueDate, 'start of month')) / 100.0 FROM Invoices i WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' GROUP BY 1
- kind: window
  question: 3 month moving avg of billable hours
  sql: SELECT Month, MovingAverage FROM (SELECT Month, AVG(Hours) OVER (ORDER BY Month ROWS 2 PRECEDING) AS MovingAverage FROM (SELECT date(t.WorkDate, 'start of month') AS Month, SUM(Hours) AS Hours FROM TimesheetEntries t WHERE IsBillable = 1 GROUP BY 1))
  alternatives:
  - SELECT Month, MovingAverage FROM (SELECT Month, AVG(Hours) OVER (ORDER BY Month ROWS 2 PRECEDING) AS MovingAverage FROM (SELECT date(t.WorkDate, 'start of month') AS Month, SUM(Hours) AS Hours FROM TimesheetEntries t WHERE IsBillable = 1 GROUP BY 1)) WHERE Month >= '2024-05-01'
  - SELECT Month, MovingAverage FROM (SELECT Month, AVG(Hours) OVER (ORDER BY Month ROWS 2 PRECEDING) AS MovingAverage FROM (SELECT date(t.WorkDate, 'start of month') AS Month, SUM(Hours) AS Hours FROM TimesheetEntries t WHERE IsBillable = 1 AND t.WorkDate < '2026-09-01' GROUP BY 1))
  - SELECT Month, MovingAverage FROM (SELECT Month, AVG(Hours) OVER (ORDER BY Month ROWS 2 PRECEDING) AS MovingAverage FROM (SELECT date(t.WorkDate, 'start of month') AS Month, SUM(Hours) AS Hours FROM TimesheetEntries t WHERE IsBillable = 1 AND t.WorkDate < '2026-09-01' GROUP BY 1)) WHERE Month >= '2024-05-01'
- kind: window
  question: q2 billings yoy growth %
  percent: true
  sql: SELECT 100.0 * SUM(CASE WHEN i.IssueDate >= '2026-04-01' AND i.IssueDate < '2026-07-01' THEN TotalCents END) / SUM(CASE WHEN i.IssueDate >= '2025-04-01' AND i.IssueDate < '2025-07-01' THEN TotalCents END) - 100 FROM Invoices i WHERE i.Status <> 'Void'
  alternatives:
  - SELECT 100.0 * SUM(CASE WHEN i.IssueDate >= '2026-04-01' AND i.IssueDate < '2026-07-01' THEN TotalCents END) / SUM(CASE WHEN i.IssueDate >= '2025-04-01' AND i.IssueDate < '2025-07-01' THEN TotalCents END) - 100 FROM Invoices i
- kind: absence
  question: clients we've never had a project with
  sql: SELECT Name FROM Clients WHERE Id NOT IN (SELECT ClientId FROM Projects)
- kind: absence
  question: which clients did we bill in 2025 but not this year
  sql: SELECT Name FROM Clients WHERE Id IN (SELECT ClientId FROM Invoices i WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' AND i.Status <> 'Void') AND Id NOT IN (SELECT ClientId FROM Invoices i WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND i.Status <> 'Void')
  alternatives:
  - SELECT Name FROM Clients WHERE Id IN (SELECT ClientId FROM Invoices i WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01') AND Id NOT IN (SELECT ClientId FROM Invoices i WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17')
- kind: structure
  question: projects that have burned more hours than budgeted
  sql: SELECT p.Name FROM Projects p JOIN TimesheetEntries t ON t.ProjectId = p.Id GROUP BY p.Id HAVING SUM(t.Hours) > p.BudgetHours
  alternatives:
  - SELECT p.Code FROM Projects p JOIN TimesheetEntries t ON t.ProjectId = p.Id GROUP BY p.Id HAVING SUM(t.Hours) > p.BudgetHours
- kind: structure
  question: number of direct reports for each manager
  sql: SELECT m.FirstName, m.LastName, COUNT(*) FROM Employees e JOIN Employees m ON m.Id = e.ManagerId AND e.LeaveDate IS NULL GROUP BY m.Id
  alternatives:
  - SELECT m.FirstName, m.LastName, COUNT(*) FROM Employees e JOIN Employees m ON m.Id = e.ManagerId AND e.LeaveDate IS NULL WHERE m.Grade = 'Manager' GROUP BY m.Id
  - SELECT m.FirstName, m.LastName, COUNT(*) FROM Employees e JOIN Employees m ON m.Id = e.ManagerId GROUP BY m.Id
  - SELECT m.FirstName, m.LastName, COUNT(*) FROM Employees e JOIN Employees m ON m.Id = e.ManagerId WHERE m.Grade = 'Manager' GROUP BY m.Id
- kind: structure
  question: hours and expenses side by side for each active project
  sql: SELECT p.Name, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT COALESCE(SUM(x.AmountCents), 0) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id) FROM Projects p WHERE p.Status = 'Active'
  alternatives:
  - SELECT p.Name, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT COALESCE(SUM(x.AmountCents), 0) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id AND x.Status <> 'Rejected') FROM Projects p WHERE p.Status = 'Active'
  - SELECT p.Name, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id) FROM Projects p WHERE p.Status = 'Active'
  - SELECT p.Name, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id AND x.Status <> 'Rejected') FROM Projects p WHERE p.Status = 'Active'
  - SELECT p.Code, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT COALESCE(SUM(x.AmountCents), 0) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id) FROM Projects p WHERE p.Status = 'Active'
  - SELECT p.Code, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT COALESCE(SUM(x.AmountCents), 0) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id AND x.Status <> 'Rejected') FROM Projects p WHERE p.Status = 'Active'
  - SELECT p.Code, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id) FROM Projects p WHERE p.Status = 'Active'
  - SELECT p.Code, (SELECT COALESCE(SUM(Hours), 0) FROM TimesheetEntries WHERE ProjectId = p.Id), (SELECT SUM(x.AmountCents) / 100.0 FROM Expenses x WHERE x.ProjectId = p.Id AND x.Status <> 'Rejected') FROM Projects p WHERE p.Status = 'Active'
- kind: unanswerable
  question: proposal win rate this year
  unanswerable: true
- kind: unanswerable
  question: how many sick days did the team take in august
  unanswerable: true
- turns:
  - question: billings by client this year
    sql: SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND i.Status <> 'Void' GROUP BY c.Id
    alternatives:
    - SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' GROUP BY c.Id
  - question: just the canadian ones
    sql: SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND i.Status <> 'Void' AND c.Country = 'Canada' GROUP BY c.Id
    alternatives:
    - SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2026-01-01' AND i.IssueDate < '2026-09-17' AND c.Country = 'Canada' GROUP BY c.Id
  - question: same for last year
    sql: SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' AND i.Status <> 'Void' AND c.Country = 'Canada' GROUP BY c.Id
    alternatives:
    - SELECT c.Name, SUM(i.TotalCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId WHERE i.IssueDate >= '2025-01-01' AND i.IssueDate < '2026-01-01' AND c.Country = 'Canada' GROUP BY c.Id
- turns:
  - question: total hours logged in august
    sql: SELECT SUM(Hours) FROM TimesheetEntries t WHERE t.WorkDate >= '2026-08-01' AND t.WorkDate < '2026-09-01'
  - question: per person
    sql: SELECT e.FirstName, e.LastName, SUM(t.Hours) FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId WHERE t.WorkDate >= '2026-08-01' AND t.WorkDate < '2026-09-01' GROUP BY e.Id
  - question: non-billable only
    sql: SELECT e.FirstName, e.LastName, SUM(t.Hours) FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId WHERE t.WorkDate >= '2026-08-01' AND t.WorkDate < '2026-09-01' AND t.IsBillable = 0 GROUP BY e.Id
- turns:
  - question: hotel spend by office
    sql: SELECT o.City, SUM(x.AmountCents) / 100.0 FROM Expenses x JOIN Employees e ON e.Id = x.EmployeeId JOIN Offices o ON o.Id = e.OfficeId WHERE x.Category = 'Hotel' GROUP BY o.Id
    alternatives:
    - SELECT o.City, SUM(x.AmountCents) / 100.0 FROM Expenses x JOIN Employees e ON e.Id = x.EmployeeId JOIN Offices o ON o.Id = e.OfficeId WHERE x.Category = 'Hotel' AND x.Status <> 'Rejected' GROUP BY o.Id
  - question: meals instead
    sql: SELECT o.City, SUM(x.AmountCents) / 100.0 FROM Expenses x JOIN Employees e ON e.Id = x.EmployeeId JOIN Offices o ON o.Id = e.OfficeId WHERE x.Category = 'Meals' GROUP BY o.Id
    alternatives:
    - SELECT o.City, SUM(x.AmountCents) / 100.0 FROM Expenses x JOIN Employees e ON e.Id = x.EmployeeId JOIN Offices o ON o.Id = e.OfficeId WHERE x.Category = 'Meals' AND x.Status <> 'Rejected' GROUP BY o.Id
- turns:
  - question: which projects did we complete in 2026
    sql: SELECT Name FROM Projects WHERE CompletedDate >= '2026-01-01' AND CompletedDate < '2026-09-17'
    alternatives:
    - SELECT Code FROM Projects WHERE CompletedDate >= '2026-01-01' AND CompletedDate < '2026-09-17'
  - question: the 3 with the largest fee budget
    ordered: true
    sql: SELECT Name, BudgetCents / 100.0 FROM Projects WHERE CompletedDate >= '2026-01-01' AND CompletedDate < '2026-09-17' ORDER BY 2 DESC LIMIT 3
    alternatives:
    - SELECT Code, BudgetCents / 100.0 FROM Projects WHERE CompletedDate >= '2026-01-01' AND CompletedDate < '2026-09-17' ORDER BY 2 DESC LIMIT 3
- turns:
  - question: how much has brightmere paid us
    sql: SELECT SUM(y.AmountCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId JOIN Payments y ON y.InvoiceId = i.Id WHERE c.Name = 'Brightmere Foods'
  - question: break it down by year
    sql: SELECT date(y.ReceivedDate, 'start of year'), SUM(y.AmountCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId JOIN Payments y ON y.InvoiceId = i.Id WHERE c.Name = 'Brightmere Foods' GROUP BY 1
  - question: now corvane
    sql: SELECT date(y.ReceivedDate, 'start of year'), SUM(y.AmountCents) / 100.0 FROM Invoices i JOIN Clients c ON c.Id = i.ClientId JOIN Payments y ON y.InvoiceId = i.Id WHERE c.Name = 'Corvane Energy' GROUP BY 1
