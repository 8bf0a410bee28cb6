-- A consulting agency: projects, timesheets, expenses, invoices and payments, up to 2026-09-16.
-- Plural PascalCase names with Id keys, no declared foreign keys, ISO dates, money in integer cents, 0/1 flags.
CREATE TABLE Offices (Id INTEGER PRIMARY KEY, City TEXT NOT NULL, OpenedDate TEXT NOT NULL);
CREATE TABLE Employees (Id INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Grade TEXT NOT NULL, OfficeId INTEGER NOT NULL,
  ManagerId INTEGER, HireDate TEXT NOT NULL, LeaveDate TEXT, StandardRateCents INTEGER NOT NULL, HourlyCostCents INTEGER NOT NULL, IsContractor INTEGER NOT NULL);
CREATE TABLE Clients (Id INTEGER PRIMARY KEY, Name TEXT NOT NULL, Industry TEXT, Country TEXT NOT NULL, AccountOwnerId INTEGER,
  PaymentTermsDays INTEGER NOT NULL, IsKeyAccount INTEGER NOT NULL);
CREATE TABLE Projects (Id INTEGER PRIMARY KEY, Code TEXT NOT NULL, Name TEXT NOT NULL, ClientId INTEGER NOT NULL, LeadEmployeeId INTEGER NOT NULL,
  Practice TEXT NOT NULL, BillingType TEXT NOT NULL, Status TEXT NOT NULL, StartDate TEXT NOT NULL, PlannedEndDate TEXT NOT NULL, CompletedDate TEXT,
  BudgetCents INTEGER NOT NULL, BudgetHours INTEGER NOT NULL, UpdatedAt TEXT NOT NULL);
CREATE TABLE TimesheetEntries (Id INTEGER PRIMARY KEY, EmployeeId INTEGER NOT NULL, ProjectId INTEGER NOT NULL, WorkDate TEXT NOT NULL, Hours REAL NOT NULL,
  Activity TEXT NOT NULL, IsBillable INTEGER NOT NULL, HourlyRateCents INTEGER NOT NULL, IsApproved INTEGER NOT NULL, UpdatedAt TEXT NOT NULL);
CREATE TABLE Expenses (Id INTEGER PRIMARY KEY, EmployeeId INTEGER NOT NULL, ProjectId INTEGER, ExpenseDate TEXT NOT NULL, Category TEXT NOT NULL,
  AmountCents INTEGER NOT NULL, IsRebillable INTEGER NOT NULL, HasReceipt INTEGER NOT NULL, Status TEXT NOT NULL, ReimbursedDate TEXT);
CREATE TABLE Invoices (Id INTEGER PRIMARY KEY, InvoiceNumber TEXT NOT NULL, ClientId INTEGER NOT NULL, ProjectId INTEGER NOT NULL, IssueDate TEXT NOT NULL,
  DueDate TEXT NOT NULL, TotalCents INTEGER NOT NULL, Status TEXT NOT NULL, PaidDate TEXT, UpdatedAt TEXT NOT NULL);
CREATE TABLE InvoiceLines (Id INTEGER PRIMARY KEY, InvoiceId INTEGER NOT NULL, LineType TEXT NOT NULL, Description TEXT NOT NULL, Quantity REAL NOT NULL, UnitPriceCents INTEGER NOT NULL);
CREATE TABLE Payments (Id INTEGER PRIMARY KEY, InvoiceId INTEGER NOT NULL, ReceivedDate TEXT NOT NULL, AmountCents INTEGER NOT NULL, Method TEXT NOT NULL);

-- Six deterministic hashes in the range 0..65535 for each row number N.
CREATE TABLE SeedHashes (N INTEGER PRIMARY KEY, H1, H2, H3, H4, H5, H6);
WITH RECURSIVE Numbers(N) AS (SELECT 1 UNION ALL SELECT N + 1 FROM Numbers WHERE N < 7400)
INSERT INTO SeedHashes SELECT N, K * 2654435761 % 4294967296 / 65536, K * 2246822519 % 4294967296 / 65536, K * 3266489917 % 4294967296 / 65536,
  K * 668265263 % 4294967296 / 65536, K * 1540483477 % 4294967296 / 65536, K * 3432918353 % 4294967296 / 65536
FROM (SELECT N, (N + 311) * N * N % 999983 + N * 197 AS K FROM Numbers);

INSERT INTO Offices VALUES (1,'Chicago','2014-05-01'),(2,'Denver','2018-09-03'),(3,'Toronto','2021-03-01');
INSERT INTO Employees VALUES
  (1,'Miriam','Ashcombe','Partner',1,NULL,'2014-05-01',NULL,42000,21000,0),(2,'Daniel','Osterby','Partner',2,1,'2016-02-15',NULL,39500,19500,0),
  (3,'Leila','Farrant','Manager',1,1,'2018-06-04',NULL,29000,13200,0),(4,'Victor','Nakamoor','Manager',3,2,'2021-03-01',NULL,28000,12600,0),
  (5,'Grace','Tolliver','Manager',2,2,'2019-10-07',NULL,28500,12900,0),(6,'Sam','Keller','Senior Consultant',1,3,'2020-01-13',NULL,22500,9800,0),
  (7,'Anika','Sorrell','Senior Consultant',3,4,'2021-08-16',NULL,22000,9400,0),(8,'Pablo','Restrin','Consultant',2,5,'2022-04-04',NULL,17500,7300,0),
  (9,'Chloe','Wexford','Consultant',1,3,'2022-09-12',NULL,18000,7500,0),(10,'Idris','Bellamy','Analyst',1,3,'2023-07-10',NULL,12500,5100,0),
  (11,'Tessa','Marlin','Consultant',3,4,'2022-11-07','2025-06-27',17000,7100,0),(12,'Ravi','Dunstan','Senior Consultant',2,5,'2023-02-06','2026-03-31',23500,15500,1),
  (13,'Sam','Keller','Analyst',3,4,'2024-09-09',NULL,12000,4900,0),(14,'Noor','Halvard','Consultant',1,3,'2025-02-03',NULL,18500,12000,1),
  (15,'Elliot','Prane','Analyst',2,5,'2025-08-18',NULL,12000,4800,0),(16,'Wren','Castellan','Senior Consultant',1,3,'2026-02-02',NULL,24000,16200,1),
  (17,'Bea','Lindgard','Analyst',3,4,'2026-09-14',NULL,12500,5000,0);
INSERT INTO Clients VALUES
  (1,'Halvorn Bank','Financial Services','United States',1,45,1),(2,'Brightmere Foods','Retail','United States',2,30,1),(3,'Corvane Energy','Energy','Canada',4,60,1),
  (4,'Pellam Health','Healthcare','United States',1,30,1),(5,'Ostrell Tooling','Manufacturing','Germany',2,45,0),(6,'Quennell Insurance','Financial Services','United Kingdom',1,30,1),
  (7,'Tarnwick Stores','Retail','Canada',4,30,0),(8,'Lumwick Grid','Energy','United States',5,45,0),(9,'Fennick Software','Technology','United States',3,14,0),
  (10,'Aldercote Hospitals','Healthcare','Canada',4,60,0),(11,'Brambley Motors','Manufacturing','United States',5,30,0),(12,'Nimbrel Labs','Technology','United Kingdom',3,14,0),
  (13,'Westmarch Transit','Public Sector','United States',2,60,0),(14,'Sorrento Vale Capital','Financial Services','United States',1,30,0),(15,'Kestwick Packaging','Manufacturing','Canada',NULL,30,0),
  (16,'Juniper Row Markets','Retail','United States',3,30,0),(17,'Dravenport Water','Public Sector','Canada',4,45,0),(18,'Ferngate Holdings',NULL,'United States',2,30,0),
  (19,'Zellwood Pharma','Healthcare','Germany',1,45,0),(20,'Cobalt Finch Media',NULL,'United Kingdom',NULL,30,0),(21,'Marrowby Steel','Manufacturing','United States',5,30,0),(22,'Ilexa Networks','Technology','Canada',3,30,0);

WITH Plans AS (SELECT *, 1 + H1 * (H1 + 30000) / 95536 * 19 / 65536 AS ClientId, date('2024-03-04', '+' || ((N - 1) * 11 + H2 % 6) || ' days') AS StartDate,
  70 + H3 % 130 AS PlannedDays, H4 % 10 AS TopicIndex FROM SeedHashes WHERE N <= 86),
Schedules AS (SELECT *, date(StartDate, '+' || (PlannedDays - 22 + H5 % 60) || ' days') AS FinishDate FROM Plans)
INSERT INTO Projects
SELECT N, 'P-' || (1000 + N), substr(c.Name, 1, instr(c.Name, ' ')) || CASE TopicIndex WHEN 0 THEN 'Growth Plan' WHEN 1 THEN 'Pricing Review' WHEN 2 THEN 'Market Entry'
  WHEN 3 THEN 'Cost Reduction' WHEN 4 THEN 'Supply Chain Redesign' WHEN 5 THEN 'Cloud Migration' WHEN 6 THEN 'ERP Rollout' WHEN 7 THEN 'Data Platform' WHEN 8 THEN 'Process Automation' ELSE 'Org Design' END || ' ' || substr(StartDate, 1, 4),
  ClientId, CAST(substr('1233344556', H6 % 10 + 1, 1) AS INTEGER),
  CASE WHEN TopicIndex < 3 THEN 'Strategy' WHEN TopicIndex < 5 THEN 'Operations' WHEN TopicIndex < 9 THEN 'Digital' ELSE 'People' END,
  CASE WHEN H6 / 10 % 10 < 6 THEN 'Time and Materials' WHEN H6 / 10 % 10 < 9 THEN 'Fixed Fee' ELSE 'Retainer' END,
  CASE WHEN StartDate > '2026-09-16' THEN 'Planned' WHEN N IN (14,37,58) THEN 'Cancelled' WHEN N IN (71,77) THEN 'On Hold' WHEN FinishDate <= '2026-09-16' THEN 'Completed' ELSE 'Active' END,
  StartDate, date(StartDate, '+' || PlannedDays || ' days'), CASE WHEN FinishDate <= '2026-09-16' AND N NOT IN (14,37,58,71,77) THEN FinishDate END,
  (PlannedDays * 460 + H2 % 400 * 50) * 100, PlannedDays * 5 / 2 + H2 % 90, min(FinishDate, '2026-09-15') || ' 18:00:00'
FROM Schedules JOIN Clients c ON c.Id = ClientId;

WITH Spans AS (SELECT *, CAST(CASE WHEN Status IN ('Cancelled','On Hold') THEN 40 ELSE julianday(coalesce(CompletedDate, max(PlannedEndDate, '2026-09-16'))) - julianday(StartDate) END AS INTEGER) AS SpanDays FROM Projects),
Candidates AS (SELECT s.*, p.Id AS ProjectId, StartDate, ClientId, H2 / 7 % (SpanDays + 1) AS DayOffset,
  CASE WHEN H3 % 9 = 0 THEN LeadEmployeeId ELSE 5 + (p.Id * 5 + H3 / 9 % 4 * 2 + H3 / 36 % 2) % 12 END AS CandidateId
  FROM SeedHashes s JOIN Spans p ON p.Id = 1 + H1 % 86 WHERE H6 / 31 % 150 < SpanDays),
Dated AS (SELECT *, date(StartDate, '+' || DayOffset || ' days') AS RawDate FROM Candidates),
Entries AS (SELECT *, CASE WHEN strftime('%w', RawDate) IN ('0','6') AND H4 / 13 % 12 > 0 THEN max(StartDate, date(RawDate, '-' || (2 + H4 / 157 % 4) || ' days')) ELSE RawDate END AS WorkDate FROM Dated)
INSERT INTO TimesheetEntries
SELECT row_number() OVER (ORDER BY WorkDate, N), e.Id, ProjectId, WorkDate, 3 + H4 % 13 * 0.5,
  CASE WHEN H5 % 20 < 7 THEN 'Analysis' WHEN H5 % 20 < 12 THEN 'Implementation' WHEN H5 % 20 < 15 THEN 'Workshop' WHEN H5 % 20 < 18 THEN 'Project Management' WHEN H5 % 20 = 18 THEN 'Travel' ELSE 'Admin' END,
  H5 % 20 < 19 AND H5 / 20 % 100 >= 8 + e.Id * 7 % 19,
  e.StandardRateCents / 100 * (100 - ClientId % 4 * 4 - (2026 - substr(WorkDate, 1, 4)) * 4),
  WorkDate < '2026-08-24' OR (WorkDate < '2026-09-14' AND H6 % 3 > 0), WorkDate || ' 18:30:00'
FROM Entries JOIN Employees c ON c.Id = CandidateId
JOIN Employees e ON e.Id = CASE WHEN WorkDate BETWEEN c.HireDate AND coalesce(c.LeaveDate, '9999-12-31') THEN c.Id ELSE 6 + H6 % 5 END
WHERE WorkDate <= '2026-09-16';
-- Limit each employee to 12 hours per WorkDate.
DELETE FROM TimesheetEntries WHERE Id IN (SELECT Id FROM (SELECT Id, sum(Hours) OVER (PARTITION BY EmployeeId, WorkDate ORDER BY Id) AS CumulativeHours FROM TimesheetEntries) WHERE CumulativeHours > 12);

WITH Claims AS (SELECT t.*, H2, H3, H4, H5, H6, date(WorkDate, '+' || (6 + H6 % (18 + EmployeeId)) || ' days') AS PayoutDate FROM TimesheetEntries t JOIN SeedHashes ON N = t.Id + 900 WHERE H1 % 100 < 24 AND EmployeeId <> 15)
INSERT INTO Expenses
SELECT row_number() OVER (ORDER BY Id), EmployeeId, CASE WHEN H2 % 12 < 11 THEN ProjectId END, WorkDate,
  CASE WHEN H2 % 12 < 4 THEN 'Meals' WHEN H2 % 12 < 6 THEN 'Airfare' WHEN H2 % 12 < 8 THEN 'Hotel' WHEN H2 % 12 < 10 THEN 'Taxi' WHEN H2 % 12 = 10 THEN 'Software' ELSE 'Training' END,
  CASE WHEN H2 % 12 IN (4,5,11) THEN 18000 + H3 * 3 / 2 WHEN H2 % 12 IN (6,7,10) THEN 11000 + H3 * 2 / 3 ELSE 1200 + H3 / 6 END,
  H2 % 12 < 11 AND H4 % 10 < 7, H4 / 10 % 14 > 0,
  CASE WHEN H5 % 28 = 0 THEN 'Rejected' WHEN PayoutDate <= '2026-09-16' THEN 'Reimbursed' WHEN H5 % 3 = 0 THEN 'Approved' ELSE 'Submitted' END,
  CASE WHEN H5 % 28 > 0 AND PayoutDate <= '2026-09-16' THEN PayoutDate END
FROM Claims;

-- One invoice for each project and work month, issued in the following month.
INSERT INTO Invoices
SELECT row_number() OVER (ORDER BY IssueDate, ProjectId), 'INV-' || (5000 + row_number() OVER (ORDER BY IssueDate, ProjectId)), ClientId, ProjectId,
  IssueDate, date(IssueDate, '+' || PaymentTermsDays || ' days'), 0, 'Sent', NULL, IssueDate || ' 09:00:00'
FROM (SELECT DISTINCT ProjectId, date(WorkDate, 'start of month', '+1 month', '+' || (ProjectId % 9) || ' days') AS IssueDate FROM TimesheetEntries WHERE IsBillable = 1)
JOIN Projects p ON p.Id = ProjectId JOIN Clients c ON c.Id = ClientId WHERE IssueDate <= '2026-09-16';
INSERT INTO InvoiceLines (InvoiceId, LineType, Description, Quantity, UnitPriceCents)
SELECT i.Id, 'Fees', e.Grade || ' time', sum(Hours), HourlyRateCents FROM TimesheetEntries t JOIN Employees e ON e.Id = t.EmployeeId
JOIN Invoices i ON i.ProjectId = t.ProjectId AND date(IssueDate, 'start of month') = date(WorkDate, 'start of month', '+1 month')
JOIN Projects p ON p.Id = t.ProjectId WHERE IsBillable = 1 AND BillingType = 'Time and Materials' GROUP BY i.Id, e.Grade, HourlyRateCents
UNION ALL SELECT i.Id, 'Fees', BillingType || ' installment', 1, BudgetCents / 100 / CAST(2 + (julianday(PlannedEndDate) - julianday(StartDate)) / 30 AS INTEGER) * 100
FROM Invoices i JOIN Projects p ON p.Id = i.ProjectId WHERE BillingType <> 'Time and Materials'
UNION ALL SELECT i.Id, 'Expenses', 'Rebilled expenses', 1, sum(AmountCents) FROM Expenses x
JOIN Invoices i ON i.ProjectId = x.ProjectId AND date(IssueDate, 'start of month') = date(ExpenseDate, 'start of month', '+1 month')
WHERE IsRebillable = 1 AND x.Status <> 'Rejected' GROUP BY i.Id ORDER BY 1;
CREATE INDEX InvoiceLinesInvoiceIdIndex ON InvoiceLines (InvoiceId);
UPDATE Invoices SET TotalCents = (SELECT CAST(sum(Quantity * UnitPriceCents) AS INTEGER) FROM InvoiceLines WHERE InvoiceId = Invoices.Id),
  Status = CASE WHEN Id % 43 = 17 THEN 'Void' ELSE Status END;

WITH Receipts AS (SELECT i.*, H2, H3, H4, date(DueDate, (H1 % (22 + ClientId * 11 % 37) - 12) || ' days') AS FirstDate FROM Invoices i JOIN SeedHashes ON N = i.Id + 3000 WHERE Status <> 'Void' AND H5 % 36 > 0)
INSERT INTO Payments (InvoiceId, ReceivedDate, AmountCents, Method)
SELECT * FROM (SELECT Id, FirstDate AS ReceivedDate, CASE WHEN H2 % 6 = 0 THEN TotalCents / 2 ELSE TotalCents END, CASE WHEN H3 % 10 < 6 THEN 'Wire' WHEN H3 % 10 < 9 THEN 'ACH' ELSE 'Check' END FROM Receipts
  UNION ALL SELECT Id, date(FirstDate, '+' || (10 + H4 % 35) || ' days'), TotalCents - TotalCents / 2, 'Wire' FROM Receipts WHERE H2 % 6 = 0 AND H4 / 35 % 9 > 0)
WHERE ReceivedDate <= '2026-09-16' ORDER BY ReceivedDate, Id;
UPDATE Invoices SET (Status, PaidDate) = (SELECT CASE WHEN sum(AmountCents) = TotalCents THEN 'Paid' ELSE 'Partially Paid' END, CASE WHEN sum(AmountCents) = TotalCents THEN max(ReceivedDate) END FROM Payments WHERE InvoiceId = Invoices.Id)
WHERE Id IN (SELECT InvoiceId FROM Payments);
DROP TABLE SeedHashes;

CREATE VIEW OpenReceivables AS
SELECT i.Id AS InvoiceId, i.InvoiceNumber, i.ClientId, i.DueDate, i.TotalCents - coalesce(sum(p.AmountCents), 0) AS BalanceCents
FROM Invoices i LEFT JOIN Payments p ON p.InvoiceId = i.Id WHERE i.Status IN ('Sent','Partially Paid') GROUP BY i.Id;
