# Model-labelled.
today: 2026-02-11
questions:
- kind: plain
  question: how big is the backlog right now
  sql: SELECT COUNT(*) FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N')
- kind: plain
  question: list unassigned tickets
  sql: SELECT TicketNumber FROM Ticket WHERE AssignedAgentId IS NULL
  alternatives:
  - SELECT TicketId FROM Ticket WHERE AssignedAgentId IS NULL
- kind: plain
  question: which p1s are still open
  sql: SELECT t.TicketNumber FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId WHERE p.Code='P1' AND t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N')
  alternatives:
  - SELECT t.TicketId FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId WHERE p.Code='P1' AND t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N')
- kind: plain
  question: who's handling HD-13012
  sql: SELECT g.FirstName, g.LastName FROM Ticket t JOIN Agent g ON g.AgentId=t.AssignedAgentId WHERE TicketNumber='HD-13012'
- kind: plain
  question: enterprise accounts without premium suport
  sql: SELECT Name FROM Account WHERE PlanTier='Enterprise' AND HasPremiumSupport='N'
- kind: plain
  question: How many active agents do we have on Frontline?
  sql: SELECT COUNT(*) FROM Agent g JOIN Team m USING (TeamId) WHERE m.Name='Frontline' AND IsActive='Y'
- kind: plain
  question: number of surveys scored 2 or lower
  sql: SELECT COUNT(*) FROM SatisfactionSurvey WHERE Score<=2
- kind: period
  question: ticket volume last month
  sql: SELECT COUNT(*) FROM Ticket WHERE CreatedAt>='2026-01-01' AND CreatedAt<'2026-02-01'
- kind: period
  question: how many did we resolve last week
  sql: SELECT COUNT(*) FROM Ticket WHERE ResolvedAt>='2026-02-02' AND ResolvedAt<'2026-02-09'
- kind: period
  question: escalation count qtd
  sql: SELECT COUNT(*) FROM Escalation WHERE EscalatedAt>='2026-01-01'
- kind: period
  question: avg csat score h2 2025
  sql: SELECT AVG(s.Score) FROM SatisfactionSurvey s JOIN Ticket t ON t.TicketId=s.TicketId WHERE s.RespondedAt>='2025-07-01' AND s.RespondedAt<'2026-01-01'
  alternatives:
  - SELECT AVG(s.Score) FROM SatisfactionSurvey s JOIN Ticket t ON t.TicketId=s.TicketId WHERE s.SentAt>='2025-07-01' AND s.SentAt<'2026-01-01'
  - SELECT AVG(s.Score) FROM SatisfactionSurvey s JOIN Ticket t ON t.TicketId=s.TicketId WHERE t.CreatedAt>='2025-07-01' AND t.CreatedAt<'2026-01-01'
- kind: period
  question: accounts up for renewal in the next 30 days
  sql: SELECT Name FROM Account WHERE RenewalDate>='2026-02-11' AND RenewalDate<='2026-03-13'
  alternatives:
  - SELECT Name FROM Account WHERE RenewalDate>='2026-02-11' AND RenewalDate<'2026-03-13'
- kind: period
  question: How many tickets came in between Dec 22 and Jan 2?
  sql: SELECT COUNT(*) FROM Ticket WHERE CreatedAt>='2025-12-22' AND CreatedAt<'2026-01-03'
- kind: period
  question: no. of bugs reported in the last 90 days
  sql: SELECT COUNT(*) FROM Ticket WHERE Category='Bug' AND CreatedAt>='2025-11-13'
  alternatives:
  - SELECT COUNT(*) FROM Ticket WHERE Category='Bug' AND CreatedAt>='2025-11-14'
  - SELECT COUNT(*) FROM Ticket WHERE Category='Bug' AND CreatedAt>='2025-11-13' AND CreatedAt<'2026-02-11'
- kind: grain
  question: tickets per month in 2025
  sql: SELECT date(t.CreatedAt,'start of month'), COUNT(*) FROM Ticket t WHERE t.CreatedAt>='2025-01-01' AND t.CreatedAt<'2026-01-01' GROUP BY 1
- kind: grain
  question: weekly inbound volume since jan 5
  sql: SELECT date(CreatedAt,'-6 days','weekday 1'), COUNT(*) FROM Ticket WHERE CreatedAt>='2026-01-05' GROUP BY 1
- kind: grain
  question: chat volume by hour of day
  sql: SELECT CAST(strftime('%H',CreatedAt) AS INTEGER), COUNT(*) FROM Ticket WHERE Channel='Chat' GROUP BY 1
- kind: grain
  question: how are new tickets spread across the days of the week
  sql: SELECT CASE strftime('%w',CreatedAt) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' ELSE 'Saturday' END, COUNT(*) FROM Ticket GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w',CreatedAt) AS INTEGER), COUNT(*) FROM Ticket GROUP BY 1
- kind: grain
  question: quaterly hours logged last year
  sql: SELECT printf('2025-%02d-01',(strftime('%m',StartedAt)-1)/3*3+1), SUM(DurationSeconds)/3600.0 FROM TimeEntry WHERE StartedAt>='2025-01-01' AND StartedAt<'2026-01-01' GROUP BY 1
- kind: breakdown
  question: open tickets by status and priority
  sql: SELECT s.Name, p.Name, COUNT(*) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId JOIN TicketStatus s ON s.TicketStatusId=t.TicketStatusId WHERE s.IsTerminal='N' GROUP BY 1,2
  alternatives:
  - SELECT s.Name, p.Code, COUNT(*) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId JOIN TicketStatus s ON s.TicketStatusId=t.TicketStatusId WHERE s.IsTerminal='N' GROUP BY 1,2
- kind: breakdown
  question: csat by team
  percent: true
  sql: SELECT m.Name, AVG(s.Score) FROM SatisfactionSurvey s JOIN Ticket t ON t.TicketId=s.TicketId JOIN Agent g ON g.AgentId=t.AssignedAgentId JOIN Team m ON m.TeamId=g.TeamId GROUP BY m.TeamId
  alternatives:
  - SELECT m.Name, 100.0*SUM(s.Score>=4)/COUNT(s.Score) FROM SatisfactionSurvey s JOIN Ticket t ON t.TicketId=s.TicketId JOIN Agent g ON g.AgentId=t.AssignedAgentId JOIN Team m ON m.TeamId=g.TeamId GROUP BY m.TeamId
- kind: breakdown
  question: for each product, total tickets and how many breached sla
  sql: SELECT d.Name, COUNT(*), SUM(IsSlaBreached='Y') FROM Ticket t JOIN Product d ON d.ProductId=t.ProductId GROUP BY d.ProductId
- kind: breakdown
  question: escalations by receiving team
  sql: SELECT m.Name, COUNT(e.EscalationId) FROM Team m JOIN Escalation e ON e.ToTeamId=m.TeamId GROUP BY m.TeamId
  alternatives:
  - SELECT m.Name, COUNT(e.EscalationId) FROM Team m LEFT JOIN Escalation e ON e.ToTeamId=m.TeamId GROUP BY m.TeamId
- kind: breakdown
  question: q4 tickets per customer region
  sql: SELECT a.Region, COUNT(*) FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE t.CreatedAt>='2025-10-01' AND t.CreatedAt<'2026-01-01' GROUP BY 1
- kind: computed
  question: avg frt in minutes by channel
  sql: SELECT Channel, AVG(FirstResponseSeconds)/60.0 FROM Ticket GROUP BY 1
- kind: computed
  question: billable hours in january
  sql: SELECT SUM(DurationSeconds)/3600.0 FROM TimeEntry WHERE IsBillable='Y' AND StartedAt>='2026-01-01' AND StartedAt<'2026-02-01'
- kind: computed
  question: What did the time our agents logged in 2025 cost us?
  sql: SELECT SUM(e.DurationSeconds*g.HourlyCost/3600.0) FROM TimeEntry e JOIN Agent g USING (AgentId) WHERE StartedAt>='2025-01-01' AND StartedAt<'2026-01-01'
- kind: computed
  question: median first response on urgent tickets, in minutes
  sql: WITH Ranked AS (SELECT FirstResponseSeconds, ROW_NUMBER() OVER (ORDER BY FirstResponseSeconds) AS RowIndex, COUNT(*) OVER () AS RowCount FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId WHERE p.Name='Urgent' AND FirstResponseSeconds IS NOT NULL) SELECT AVG(FirstResponseSeconds)/60.0 FROM Ranked WHERE RowIndex IN ((RowCount+1)/2,(RowCount+2)/2)
- kind: computed
  question: average tickets per account for each plan
  sql: SELECT a.PlanTier, COUNT(t.TicketId)*1.0/COUNT(DISTINCT a.AccountId) FROM Account a LEFT JOIN Ticket t ON t.AccountId=a.AccountId GROUP BY 1
  alternatives:
  - SELECT a.PlanTier, COUNT(t.TicketId)*1.0/COUNT(DISTINCT a.AccountId) FROM Account a JOIN Ticket t ON t.AccountId=a.AccountId GROUP BY 1
- kind: duration
  question: mttr in hours by priority
  sql: SELECT p.Name, AVG((julianday(t.ResolvedAt)-julianday(t.CreatedAt))*24) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId GROUP BY p.TicketPriorityId
  alternatives:
  - SELECT p.Code, AVG((julianday(t.ResolvedAt)-julianday(t.CreatedAt))*24) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId GROUP BY p.TicketPriorityId
- kind: duration
  question: open tickets older than 60 days
  sql: SELECT TicketNumber FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') AND CreatedAt<'2025-12-13'
  alternatives:
  - SELECT TicketNumber FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') AND CreatedAt<'2025-12-14'
  - SELECT TicketId FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') AND CreatedAt<'2025-12-13'
  - SELECT TicketId FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') AND CreatedAt<'2025-12-14'
  - SELECT COUNT(*) FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') AND CreatedAt<'2025-12-13'
  - SELECT COUNT(*) FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') AND CreatedAt<'2025-12-14'
- kind: duration
  question: how many tickets took longer than a week to reslove
  sql: SELECT COUNT(*) FROM Ticket WHERE julianday(ResolvedAt)-julianday(CreatedAt)>7
  alternatives:
  - SELECT COUNT(*) FROM Ticket WHERE julianday(date(ResolvedAt))-julianday(date(CreatedAt))>7
- kind: duration
  question: When we resolve a ticket past its due time, how many hours late are we on average?
  sql: SELECT AVG((julianday(ResolvedAt)-julianday(DueAt))*24) FROM Ticket WHERE ResolvedAt>DueAt
- kind: ratio
  question: sla breach rate last quarter
  percent: true
  sql: SELECT 100.0*SUM(IsSlaBreached='Y')/COUNT(*) FROM Ticket WHERE CreatedAt>='2025-10-01' AND CreatedAt<'2026-01-01'
  alternatives:
  - SELECT 100.0*SUM(IsSlaBreached='Y')/COUNT(*) FROM Ticket WHERE ResolvedAt>='2025-10-01' AND ResolvedAt<'2026-01-01'
  - SELECT 100.0*SUM(IsSlaBreached='Y')/COUNT(*) FROM Ticket WHERE DueAt>='2025-10-01' AND DueAt<'2026-01-01'
- kind: ratio
  question: survey response rate
  percent: true
  sql: SELECT 100.0*COUNT(RespondedAt)/COUNT(*) FROM SatisfactionSurvey
- kind: ratio
  question: what share of tickets get escalated
  percent: true
  sql: SELECT 100.0*(SELECT COUNT(DISTINCT TicketId) FROM Escalation)/COUNT(*) FROM Ticket
- kind: ratio
  question: '% of tickets answered within the response target, per priority'
  percent: true
  sql: SELECT p.Name, 100.0*SUM(t.FirstResponseSeconds<=p.ResponseTargetSeconds)/COUNT(t.FirstResponseSeconds) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId GROUP BY p.TicketPriorityId
  alternatives:
  - SELECT p.Name, 100.0*SUM(t.FirstResponseSeconds<=p.ResponseTargetSeconds)/COUNT(*) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId GROUP BY p.TicketPriorityId
  - SELECT p.Code, 100.0*SUM(t.FirstResponseSeconds<=p.ResponseTargetSeconds)/COUNT(t.FirstResponseSeconds) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId GROUP BY p.TicketPriorityId
  - SELECT p.Code, 100.0*SUM(t.FirstResponseSeconds<=p.ResponseTargetSeconds)/COUNT(*) FROM Ticket t JOIN TicketPriority p ON p.TicketPriorityId=t.TicketPriorityId GROUP BY p.TicketPriorityId
- kind: ranking
  question: 5 noisiest accounts by ticket count
  ordered: true
  sql: SELECT a.Name, COUNT(*) FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId GROUP BY a.AccountId ORDER BY 2 DESC LIMIT 5
- kind: ranking
  question: top 3 agents by tickets solved in 2025
  ordered: true
  sql: SELECT g.FirstName, g.LastName, COUNT(*) FROM Ticket t JOIN Agent g ON g.AgentId=t.AssignedAgentId WHERE ResolvedAt>='2025-01-01' AND ResolvedAt<'2026-01-01' GROUP BY g.AgentId ORDER BY 3 DESC LIMIT 3
- kind: ranking
  question: Which product has the lowest average satisfaction score?
  sql: SELECT d.Name, AVG(s.Score) FROM SatisfactionSurvey s JOIN Ticket t ON t.TicketId=s.TicketId JOIN Product d ON d.ProductId=t.ProductId GROUP BY d.ProductId ORDER BY 2 LIMIT 1
- kind: ranking
  question: who logged the most hours in each team
  sql: SELECT TeamName, FirstName, LastName, LoggedHours FROM (SELECT m.Name AS TeamName, g.FirstName, g.LastName, SUM(DurationSeconds)/3600.0 AS LoggedHours, RANK() OVER (PARTITION BY m.TeamId ORDER BY SUM(DurationSeconds) DESC) AS HoursRank FROM TimeEntry e JOIN Agent g USING (AgentId) JOIN Team m USING (TeamId) GROUP BY g.AgentId) WHERE HoursRank=1
- kind: ranking
  question: ten oldest unresolved tickets
  ordered: true
  sql: SELECT TicketNumber FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') ORDER BY CreatedAt LIMIT 10
  alternatives:
  - SELECT TicketId FROM Ticket t WHERE t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N') ORDER BY CreatedAt LIMIT 10
- kind: window
  question: running total of escalations by month for 2025
  sql: SELECT date(EscalatedAt,'start of month'), SUM(COUNT(*)) OVER (ORDER BY date(EscalatedAt,'start of month')) FROM Escalation WHERE EscalatedAt>='2025-01-01' AND EscalatedAt<'2026-01-01' GROUP BY 1
- kind: window
  question: by what percent did ticket volume grow in 2025 vs 2024
  percent: true
  sql: SELECT 100.0*SUM(CreatedAt LIKE '2025%')/SUM(CreatedAt LIKE '2024%')-100 FROM Ticket
- kind: window
  question: 3 month moving avg of monthly tickets, 2025
  sql: SELECT * FROM (SELECT date(t.CreatedAt,'start of month') AS Month, AVG(COUNT(*)) OVER (ORDER BY date(t.CreatedAt,'start of month') ROWS 2 PRECEDING) FROM Ticket t GROUP BY 1) WHERE Month>='2025-01-01' AND Month<'2026-01-01'
  alternatives:
  - SELECT * FROM (SELECT date(t.CreatedAt,'start of month') AS Month, AVG(COUNT(*)) OVER (ORDER BY date(t.CreatedAt,'start of month') ROWS 2 PRECEDING) FROM Ticket t WHERE t.CreatedAt>='2025-01-01' AND t.CreatedAt<'2026-01-01' GROUP BY 1) WHERE Month>='2025-01-01' AND Month<'2026-01-01'
- kind: absence
  question: acounts that have never raised a ticket
  sql: SELECT Name FROM Account WHERE AccountId NOT IN (SELECT AccountId FROM Ticket)
- kind: absence
  question: How many resolved tickets have no time logged against them?
  sql: SELECT COUNT(*) FROM Ticket WHERE ResolvedAt IS NOT NULL AND TicketId NOT IN (SELECT TicketId FROM TimeEntry)
  alternatives:
  - SELECT COUNT(*) FROM Ticket WHERE TicketStatusId=5 AND TicketId NOT IN (SELECT TicketId FROM TimeEntry)
- kind: structure
  question: direct reports per manager
  sql: SELECT m.FirstName, m.LastName, COUNT(*) FROM Agent g JOIN Agent m ON m.AgentId=g.ManagerId GROUP BY m.AgentId
  alternatives:
  - SELECT m.FirstName, m.LastName, COUNT(*) FROM Agent g JOIN Agent m ON m.AgentId=g.ManagerId WHERE g.IsActive='Y' GROUP BY m.AgentId
- kind: structure
  question: opened vs resolved by month, oct through jan
  sql: WITH Opened AS (SELECT date(t.CreatedAt,'start of month') AS Month, COUNT(*) AS OpenedCount FROM Ticket t GROUP BY 1), Resolved AS (SELECT date(ResolvedAt,'start of month') AS Month, COUNT(*) AS ResolvedCount FROM Ticket GROUP BY 1) SELECT Month, OpenedCount, ResolvedCount FROM Opened JOIN Resolved USING (Month) WHERE Month>='2025-10-01' AND Month<'2026-02-01'
- kind: structure
  question: customers with more than 5 sla breaches on tickets opened last year
  sql: SELECT a.Name FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE IsSlaBreached='Y' AND t.CreatedAt>='2025-01-01' AND t.CreatedAt<'2026-01-01' GROUP BY a.AccountId HAVING COUNT(*)>5
- kind: unanswerable
  question: most viewed knowledge base articles
  unanswerable: true
- kind: unanswerable
  question: how many callers hung up before reaching an agent last week
  unanswerable: true
- turns:
  - question: tickets by channel last month
    sql: SELECT Channel, COUNT(*) FROM Ticket WHERE CreatedAt>='2026-01-01' AND CreatedAt<'2026-02-01' GROUP BY 1
  - question: enterprise customers only
    sql: SELECT Channel, COUNT(*) FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE a.PlanTier='Enterprise' AND CreatedAt>='2026-01-01' AND CreatedAt<'2026-02-01' GROUP BY 1
  - question: and the month before
    sql: SELECT Channel, COUNT(*) FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE a.PlanTier='Enterprise' AND CreatedAt>='2025-12-01' AND CreatedAt<'2026-01-01' GROUP BY 1
- turns:
  - question: hours logged per agent in q4 2025
    sql: SELECT g.FirstName, g.LastName, SUM(DurationSeconds)/3600.0 FROM TimeEntry e JOIN Agent g USING (AgentId) WHERE StartedAt>='2025-10-01' AND StartedAt<'2026-01-01' GROUP BY g.AgentId
  - question: leave out non-billable
    sql: SELECT g.FirstName, g.LastName, SUM(DurationSeconds)/3600.0 FROM TimeEntry e JOIN Agent g USING (AgentId) WHERE IsBillable='Y' AND StartedAt>='2025-10-01' AND StartedAt<'2026-01-01' GROUP BY g.AgentId
  - question: who are the top five
    ordered: true
    sql: SELECT g.FirstName, g.LastName, SUM(DurationSeconds)/3600.0 FROM TimeEntry e JOIN Agent g USING (AgentId) WHERE IsBillable='Y' AND StartedAt>='2025-10-01' AND StartedAt<'2026-01-01' GROUP BY g.AgentId ORDER BY 3 DESC LIMIT 5
- turns:
  - question: what's our reopen rate
    percent: true
    sql: SELECT 100.0*SUM(WasReopened='Y')/COUNT(*) FROM Ticket
    alternatives:
    - SELECT 100.0*SUM(WasReopened='Y')/COUNT(*) FROM Ticket WHERE ResolvedAt IS NOT NULL
  - question: per product?
    percent: true
    sql: SELECT d.Name, 100.0*SUM(WasReopened='Y')/COUNT(*) FROM Ticket t JOIN Product d ON d.ProductId=t.ProductId GROUP BY d.ProductId
    alternatives:
    - SELECT d.Name, 100.0*SUM(WasReopened='Y')/COUNT(*) FROM Ticket t JOIN Product d ON d.ProductId=t.ProductId WHERE ResolvedAt IS NOT NULL GROUP BY d.ProductId
- turns:
  - question: how many open tickets does Arvento Group have
    sql: SELECT COUNT(*) FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE a.Name='Arvento Group' AND t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N')
  - question: show me them
    sql: SELECT TicketNumber FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE a.Name='Arvento Group' AND t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N')
    alternatives:
    - SELECT TicketId FROM Ticket t JOIN Account a ON a.AccountId=t.AccountId WHERE a.Name='Arvento Group' AND t.TicketStatusId IN (SELECT TicketStatusId FROM TicketStatus WHERE IsTerminal='N')
- turns:
  - question: average hours to resolve a Datavane ticket
    sql: SELECT AVG((julianday(t.ResolvedAt)-julianday(t.CreatedAt))*24) FROM Ticket t JOIN Product d ON d.ProductId=t.ProductId WHERE d.Name='Datavane'
  - question: same for Formlark
    sql: SELECT AVG((julianday(t.ResolvedAt)-julianday(t.CreatedAt))*24) FROM Ticket t JOIN Product d ON d.ProductId=t.ProductId WHERE d.Name='Formlark'
  - question: split by category
    sql: SELECT t.Category, AVG((julianday(t.ResolvedAt)-julianday(t.CreatedAt))*24) FROM Ticket t JOIN Product d ON d.ProductId=t.ProductId WHERE d.Name='Formlark' GROUP BY 1
