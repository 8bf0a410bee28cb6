-- The customer support desk of a software firm.
-- Singular PascalCase names, declared keys, ISO timestamps with a T, durations in seconds, 'Y'/'N' flags, look-up tables for status and priority.
CREATE TABLE TicketStatus (TicketStatusId INTEGER PRIMARY KEY, Name TEXT NOT NULL, IsTerminal CHAR(1) NOT NULL);
CREATE TABLE TicketPriority (TicketPriorityId INTEGER PRIMARY KEY, Code TEXT NOT NULL, Name TEXT NOT NULL, ResponseTargetSeconds INTEGER NOT NULL, ResolutionTargetSeconds INTEGER NOT NULL);
CREATE TABLE Team (TeamId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Agent (AgentId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, TeamId INTEGER NOT NULL REFERENCES Team(TeamId), ManagerId INTEGER REFERENCES Agent(AgentId), HireDate DATE NOT NULL, HourlyCost DECIMAL(8,2) NOT NULL, IsActive CHAR(1) NOT NULL, UpdatedAt DATETIME);
CREATE TABLE Account (AccountId INTEGER PRIMARY KEY, Name TEXT NOT NULL, PlanTier TEXT NOT NULL, Region TEXT NOT NULL, Industry TEXT, SeatCount INTEGER NOT NULL, AnnualContractValue DECIMAL(12,2) NOT NULL, CustomerSince DATE NOT NULL, RenewalDate DATE NOT NULL, HasPremiumSupport CHAR(1) NOT NULL, UpdatedAt DATETIME);
CREATE TABLE Contact (ContactId INTEGER PRIMARY KEY, AccountId INTEGER NOT NULL REFERENCES Account(AccountId), FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Email TEXT NOT NULL, Phone TEXT, IsPrimary CHAR(1) NOT NULL);
CREATE TABLE Product (ProductId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Ticket (TicketId INTEGER PRIMARY KEY, TicketNumber TEXT NOT NULL UNIQUE, Subject TEXT NOT NULL, AccountId INTEGER NOT NULL REFERENCES Account(AccountId), ContactId INTEGER NOT NULL REFERENCES Contact(ContactId), ProductId INTEGER NOT NULL REFERENCES Product(ProductId), AssignedAgentId INTEGER REFERENCES Agent(AgentId), TicketStatusId INTEGER NOT NULL REFERENCES TicketStatus(TicketStatusId), TicketPriorityId INTEGER NOT NULL REFERENCES TicketPriority(TicketPriorityId), Channel TEXT NOT NULL, Category TEXT NOT NULL, CreatedAt DATETIME NOT NULL, DueAt DATETIME NOT NULL, ResolvedAt DATETIME, FirstResponseSeconds INTEGER, IsSlaBreached CHAR(1) NOT NULL, WasReopened CHAR(1) NOT NULL, UpdatedAt DATETIME);
CREATE TABLE TimeEntry (TimeEntryId INTEGER PRIMARY KEY, TicketId INTEGER NOT NULL REFERENCES Ticket(TicketId), AgentId INTEGER NOT NULL REFERENCES Agent(AgentId), Activity TEXT NOT NULL, StartedAt DATETIME NOT NULL, DurationSeconds INTEGER NOT NULL, IsBillable CHAR(1) NOT NULL);
CREATE TABLE Escalation (EscalationId INTEGER PRIMARY KEY, TicketId INTEGER NOT NULL REFERENCES Ticket(TicketId), FromTeamId INTEGER NOT NULL REFERENCES Team(TeamId), ToTeamId INTEGER NOT NULL REFERENCES Team(TeamId), Reason TEXT NOT NULL, EscalatedAt DATETIME NOT NULL);
CREATE TABLE SatisfactionSurvey (SatisfactionSurveyId INTEGER PRIMARY KEY, TicketId INTEGER NOT NULL UNIQUE REFERENCES Ticket(TicketId), SentAt DATETIME NOT NULL, RespondedAt DATETIME, Score INTEGER CHECK (Score BETWEEN 1 AND 5));

CREATE TEMP TABLE Hash (n INTEGER PRIMARY KEY, h1, h2, h3, h4, h5, h6, h7, h8);
WITH RECURSIVE Sequence(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM Sequence WHERE n < 13000)
INSERT INTO Hash SELECT n, n*(n+13)*2246822519%4294967296/65536, n*(n+29)*2654435761%4294967296/65536, n*(n+31)*1597334677%4294967296/65536, n*(n+47)*3266489917%4294967296/65536, n*(n+53)*2869860233%4294967296/65536, n*(n+61)*668265263%4294967296/65536, n*(n+79)*374761393%4294967296/65536, n*(n+97)*3812015801%4294967296/65536 FROM Sequence;

INSERT INTO TicketStatus VALUES (1,'New','N'),(2,'In Progress','N'),(3,'Waiting on Customer','N'),(4,'On Hold','N'),(5,'Resolved','Y'),(6,'Closed','Y');
INSERT INTO TicketPriority VALUES (1,'P1','Urgent',1800,28800),(2,'P2','High',7200,86400),(3,'P3','Normal',28800,259200),(4,'P4','Low',86400,604800);
INSERT INTO Team VALUES (1,'Frontline'),(2,'Technical Support'),(3,'Customer Care'),(4,'Integrations'),(5,'Engineering');
INSERT INTO Product VALUES (1,'Ledgerloom'),(2,'Planwright'),(3,'Formlark'),(4,'Datavane'),(5,'Signwell Hub'),(6,'Shiftmere');

INSERT INTO Agent SELECT n,
 '["Miriam","Tobias","Priya","Daniel","Noor","Lucas","Hana","Owen","Sofia","Kwame","Ingrid","Mateo","Yuki","Owen","Leila","Anton","Chloe","Ravi","Marta","Ewan","Zara","Piet","Amara","Joel"]' ->> (n-1),
 '["Caldreth","Venmark","Ranavel","Okwari","Haddaly","Ferrant","Morivaki","Tregarn","Belmaro","Adjeley","Solvang","Quirosa","Tanemori","Tregarn","Farzadi","Dravec","Penhollow","Menkar","Wolnik","Kilbrae","Ostrey","Vandorn","Ezeoli","Lindqvar"]' ->> (n-1),
 CASE WHEN n=1 THEN 1 WHEN n<=6 THEN n-1 ELSE '[1,1,2,1,3,2,4,1,2,3,4]' ->> (n%11) END, NULL,
 CASE WHEN n>22 THEN date('2026-01-05','+'||((n-23)*21)||' days') ELSE date('2018-03-01','+'||(h1%1950)||' days') END,
 26+h2%44*0.5+CASE WHEN n<=6 THEN 18 ELSE 0 END, CASE WHEN n IN (12,19) THEN 'N' ELSE 'Y' END, '2026-02-01T02:00:00' FROM Hash WHERE n<=24;
UPDATE Agent SET ManagerId=CASE WHEN AgentId<=6 THEN 1 ELSE TeamId+1 END WHERE AgentId>1;

WITH Generated AS (SELECT *, CASE WHEN h1%100<CASE WHEN n<25 THEN 55 ELSE 10 END THEN 2 WHEN h1%100<62 THEN 1 ELSE 0 END AS TierIndex FROM Hash WHERE n<=120)
INSERT INTO Account SELECT n, ('["Arvento","Birchmoor","Cindral","Dovetide","Emberlyn","Foxmere","Glenvara","Harrowick","Isolane","Junipex","Kelmora","Larkfell","Mossgate","Nettlebay","Orrivan","Pinwick","Quillon","Ravenholt","Stonemere","Tidewyn"]' ->> ((n-1)%20))||' '||('["Group","Partners","Holdings","Labs","Works","Services"]' ->> ((n-1)/20)),
 '["Starter","Professional","Enterprise"]' ->> TierIndex, '["North America","North America","North America","EMEA","EMEA","APAC","LATAM"]' ->> (h2%7),
 '["Healthcare","Retail","Finance","Manufacturing","Education","Logistics",null]' ->> (h3%7), (5+h4%40)*(1+TierIndex*TierIndex*4), (5+h4%40)*(1+TierIndex*TierIndex*4)*(180+h5%140),
 date('2019-01-01','+'||(h6%1650)||' days'), date('2026-02-12','+'||(h7%364)||' days'), CASE WHEN h8%100<5+TierIndex*28 THEN 'Y' ELSE 'N' END, '2026-01-15T02:00:00' FROM Generated;

WITH Generated AS (SELECT *, '["Alex","Bea","Carl","Dina","Eric","Faye","Gus","Hedy","Ivan","Jill","Kurt","Lena","Milo","Nina","Omar","Pia","Quinn","Rita","Sven"]' ->> (n%19) AS FirstName,
 '["Abernell","Brockway","Cardewe","Dunmarrow","Elstrand","Fairlow","Grenholm","Hallorin","Imbrey","Jessopy","Kovalt","Lumbard","Merriden","Nystrand","Orlovic","Prendle","Rookwell","Sandrel"]' ->> (n%18) AS LastName FROM Hash WHERE n<=360)
INSERT INTO Contact SELECT n, (n-1)/3+1, FirstName, LastName, lower(FirstName||'.'||LastName)||n||'@example.org', CASE WHEN h4%4>0 THEN '555-'||(20000+n*13) END, CASE WHEN n%3=1 THEN 'Y' ELSE 'N' END FROM Generated;

CREATE TEMP TABLE TicketSeed AS
WITH Generated AS (SELECT a.n AS TicketId, MIN(915,a.n*1300/3200-a.n*a.n*385/10240000+a.h1%3) AS DayOffset, 1+(a.h2%1000)*(a.h2%1000)*113/1000000 AS AccountId,
 CASE WHEN a.h3%100<8 THEN 1 WHEN a.h3%100<30 THEN 2 WHEN a.h3%100<78 THEN 3 ELSE 4 END AS PriorityId,
 '[2,5,7,8,9,9,10,10,10,11,11,12,13,14,14,15,16,17,19,21]' ->> (a.h4%20) AS CreatedHour, a.h5%3600 AS CreatedSecond,
 2+(a.h6%100)*(100+a.h6%100)*21/19800 AS AgentId, 1+(a.h7%100)*(50+a.h7%100)*6/15000 AS ProductId, '[0,0,0,1,1,1,1,2,2,3,4,5]' ->> (a.h8%12) AS CategoryIndex,
 b.h1, b.h2, b.h3, b.h4, b.h5, b.h6, b.h7, b.h8 FROM Hash a JOIN Hash b ON b.n=a.n+4000 WHERE a.n<=3200)
SELECT Generated.*, ResolutionTargetSeconds,
 unixepoch('2023-08-11')+(DayOffset-CASE WHEN DayOffset>5 AND DayOffset%7 IN (1,2) AND h1%4>0 THEN 2+h1/4%4 ELSE 0 END)*86400+CreatedHour*3600+CreatedSecond AS CreatedEpoch,
 60+ResponseTargetSeconds*(h2%1000)*(h2%1000)/780000 AS ResponseSeconds,
 ResolutionTargetSeconds*(h3%1000)*(h3%1000)/(900000-ProductId*35000)+900 AS WorkSeconds, unixepoch('2026-02-11 23:59:59') AS CutoffEpoch
FROM Generated JOIN TicketPriority ON TicketPriorityId=PriorityId;
ALTER TABLE TicketSeed ADD ResolvedEpoch INTEGER;
UPDATE TicketSeed SET ResolvedEpoch=CreatedEpoch+ResponseSeconds+WorkSeconds WHERE CreatedEpoch+ResponseSeconds+WorkSeconds<=CutoffEpoch AND h4%100>=CASE WHEN DayOffset>905 THEN 45 WHEN DayOffset>870 THEN 16 WHEN DayOffset>780 THEN 4 ELSE 0 END;
UPDATE TicketSeed SET AgentId=AgentId-4 WHERE AgentId IN (12,19) AND DayOffset>690;
UPDATE TicketSeed SET AgentId=NULL, ResponseSeconds=NULL WHERE ResolvedEpoch IS NULL AND ((DayOffset>905 AND h5%3=0) OR CreatedEpoch+ResponseSeconds>CutoffEpoch);

INSERT INTO Ticket SELECT TicketId, 'HD-'||(10000+TicketId),
 '[["Export fails","Report shows wrong totals"],["How to add users","Help with templates"],["Cannot sign in","Password reset"],["Invoice query","Change payment details"],["Bulk edit request","New field request"],["Slow dashboard","Sync timeout"]]' -> CategoryIndex ->> (h8%2),
 AccountId, AccountId*3-('[2,2,2,1,1,0]' ->> (h8/2%6)), ProductId, AgentId,
 CASE WHEN ResolvedEpoch<CutoffEpoch-1209600 THEN 6 WHEN ResolvedEpoch IS NOT NULL THEN 5 WHEN AgentId IS NULL THEN 1 ELSE '[2,2,3,3,4]' ->> (h5%5) END, PriorityId,
 '["Email","Email","Email","Email","Portal","Portal","Portal","Chat","Chat","Phone"]' ->> (h6%10), '["Bug","How-To","Access","Billing","Feature Request","Performance"]' ->> CategoryIndex,
 strftime('%Y-%m-%dT%H:%M:%S',CreatedEpoch,'unixepoch'), strftime('%Y-%m-%dT%H:%M:%S',CreatedEpoch+ResolutionTargetSeconds,'unixepoch'), strftime('%Y-%m-%dT%H:%M:%S',ResolvedEpoch,'unixepoch'), ResponseSeconds,
 CASE WHEN COALESCE(ResolvedEpoch,CutoffEpoch)>CreatedEpoch+ResolutionTargetSeconds THEN 'Y' ELSE 'N' END, CASE WHEN AgentId IS NOT NULL AND h7%100<7 THEN 'Y' ELSE 'N' END,
 strftime('%Y-%m-%dT%H:%M:%S',MIN(CutoffEpoch,COALESCE(ResolvedEpoch,CreatedEpoch)+1209600),'unixepoch') FROM TicketSeed;

INSERT INTO TimeEntry (TicketId, AgentId, Activity, StartedAt, DurationSeconds, IsBillable)
SELECT TicketId, CASE WHEN EntryIndex>0 AND h.h1%4=0 THEN 2+h.h2%9 ELSE AgentId END, '["Investigation","Investigation","Customer Reply","Customer Reply","Screen Share","Documentation"]' ->> (h.h3%6),
 strftime('%Y-%m-%dT%H:%M:%S',CreatedEpoch+ResponseSeconds+WorkSeconds*EntryIndex/4,'unixepoch'), MIN(WorkSeconds/4,180+(h.h4%100)*(h.h5%90)+h.h6%60), CASE WHEN h.h7%100<22 THEN 'Y' ELSE 'N' END
FROM TicketSeed s CROSS JOIN (SELECT 0 AS EntryIndex UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3) ON EntryIndex<('[0,1,1,1,1,1,2,2,2,3,4]' ->> (s.h7/100%11))
CROSS JOIN Hash h ON h.n=TicketId*4+EntryIndex WHERE AgentId IS NOT NULL AND CreatedEpoch+ResponseSeconds+WorkSeconds*EntryIndex/4<=CutoffEpoch;

INSERT INTO Escalation (TicketId, FromTeamId, ToTeamId, Reason, EscalatedAt)
SELECT TicketId, TeamId, CASE WHEN TeamId IN (1,3) THEN '[2,2,4,5]' ->> (h.h2%4) ELSE 5 END, '["Needs Expertise","Needs Expertise","Suspected Defect","Suspected Defect","Suspected Defect","SLA Risk","Customer Request"]' ->> (h.h3%7), strftime('%Y-%m-%dT%H:%M:%S',CreatedEpoch+ResponseSeconds+WorkSeconds/3,'unixepoch')
FROM TicketSeed JOIN Agent USING (AgentId) JOIN Hash h ON h.n=TicketId+8000 WHERE TeamId<5 AND h.h1%100<32-PriorityId*6 AND CreatedEpoch+ResponseSeconds+WorkSeconds/3<=CutoffEpoch;
INSERT INTO Escalation (TicketId, FromTeamId, ToTeamId, Reason, EscalatedAt)
SELECT TicketId, ToTeamId, 5, 'Suspected Defect', strftime('%Y-%m-%dT%H:%M:%S',CreatedEpoch+ResponseSeconds+WorkSeconds*2/3,'unixepoch') FROM Escalation JOIN TicketSeed USING (TicketId) WHERE ToTeamId<5 AND h8%5=0 AND ResolvedEpoch IS NOT NULL;

INSERT INTO SatisfactionSurvey (TicketId, SentAt, RespondedAt, Score)
SELECT TicketId, strftime('%Y-%m-%dT%H:%M:%S',ResolvedEpoch,'unixepoch'), CASE WHEN h.h5%100<46 THEN strftime('%Y-%m-%dT%H:%M:%S',MIN(CutoffEpoch,ResolvedEpoch+600+h.h6*2),'unixepoch') END,
 CASE WHEN h.h5%100<46 THEN '[1,2,3,3,4,4,4,5,5,5,5,5,5,5,5]' ->> (h.h7%10+AgentId%3+CASE WHEN WorkSeconds<ResolutionTargetSeconds THEN h.h8%3 ELSE 0 END) END
FROM TicketSeed JOIN Hash h ON h.n=TicketId+8000 WHERE ResolvedEpoch IS NOT NULL AND h.h4%100<85;
DROP TABLE TicketSeed;
DROP TABLE Hash;

CREATE VIEW OpenTicketQueue AS SELECT t.TicketId, t.TicketNumber, t.Subject, a.Name AS AccountName, s.Name AS StatusName, p.Name AS PriorityName, t.CreatedAt, t.DueAt FROM Ticket t JOIN Account a USING (AccountId) JOIN TicketStatus s USING (TicketStatusId) JOIN TicketPriority p USING (TicketPriorityId) WHERE s.IsTerminal='N';
