// What the page reads of the API's replies. /openapi.json has the whole of them.

declare const Chart: typeof import("chart.js").Chart;

type Cell = string | number | boolean | null;
type Child = Node | string | false | null | undefined;
type Status = "answered" | "needs_review" | "needs_clarification" | "awaiting_approval" | "no_answer" | "refused";
type Verdict = "right" | "wrong" | "corrected";

interface ResultSet {
  columns: { name: string; type: string }[];
  rows: Cell[][];
  truncated: boolean;
}

interface StageReport {
  stage: string;
  latency_ms: number;
  skipped: boolean;
  detail: string;
  prompt_tokens: number;
  generated_tokens: number;
}

interface ColumnDescription {
  label: string;
  role: "dimension" | "time" | "measure";
  format: "money" | "percent" | null;
}

interface Interpretation {
  text: string;
  measures: { label: string; definition: string }[];
  breakdowns: string[];
  filters: string[];
  period: { label: string; first_date: string | null; last_date: string | null; column: string } | null;
  order: { label: string; descending: boolean }[];
  limit: { count: number; offset: number; within: string[] } | null;
  columns: ColumnDescription[];
}

interface Answer {
  id: string;
  database: string;
  conversation: string;
  question: string;
  follows: string | null;
  status: Status;
  reason: string | null;
  sql: string | null;
  source: "model" | "repeat" | "confirmed" | "template" | "user";
  explanation: string | null;
  interpretation: Interpretation | null;
  summary: string | null;
  execution_result: ResultSet | null;
  confidence: number;
  calibrated: boolean;
  repairs: { description: string }[];
  filters: string[];
  choices: { label: string }[];
  verdict: Verdict | null;
  matches: { words: string; column: string; value: string }[];
  examples: string[];
  candidates: { sql: string | null; strategy: string; score: number; problem: string | null }[];
  stages: StageReport[];
  model: string;
  latency_ms: number;
}

type Progress = ({ type: "stage_complete" } & StageReport) | { type: "token"; text: string } | { type: "started" };

interface Column {
  name: string;
  reading: string | null;
  type: string;
  primary_key: boolean;
  description: string | null;
  looks_secret: boolean;
  distinct: number | null;
  range: [string, string] | null;
  examples: string[];
}

interface Table {
  name: string;
  reading: string | null;
  kind: string;
  is_copy: boolean;
  description: string | null;
  rows: number | null;
  columns: Column[];
}

interface Schema {
  engine: string;
  total: number;
  tables: Table[];
  joins: { on: string; tables: string[]; evidence: string; reasons: string | null }[];
  glossary: { term: string; meaning: string }[];
  notes: string[];
}

interface Example {
  id: string;
  question: string;
  sql: string;
  confirmed_on: string;
}

interface StandingFilter {
  id: string;
  table: string;
  condition: string;
  state: "proposed" | "approved" | "declined";
  examples: number;
}

interface Logged {
  at: string;
  at_us: number;
  key: string | null;
  question: string | null;
  sql: string | null;
  outcome: string;
  reason: string | null;
  verdict: Verdict | null;
  latency_ms: number;
  stages: StageReport[];
}

interface Period {
  questions: number;
  latency_ms: { p50: number; p95: number };
  verdicts: Partial<Record<Verdict, number>>;
}

interface Activity extends Period {
  outcomes: Partial<Record<Status, number>>;
  correction_rate: number;
  tokens_per_question: number;
  days: (Period & { day: string })[];
}

interface Databases {
  databases: string[];
  role: "ask" | "admin";
  takes_set_up: boolean;
  progress: [number, number] | null;
}

interface Reached {
  name: string;
  engine: string;
  schemas: Record<string, number>;
}
