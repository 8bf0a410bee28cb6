//! Seeded random plans over the fixture's shop. Each has a total order, so it has exactly one right result.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rowcall_planner::calendar::{Period, TimeUnit};
use rowcall_planner::plan::paths::PathTree;
use rowcall_planner::plan::{
    Aggregate, Aggregation, Comparison, Condition, DatePart, Dimension, Elapsed, Expr, Function, Limit, Operator,
    QueryPlan, Related, Rollup, SortKey, Window,
};

use crate::database::{Database, create_output};
use crate::evaluator::list_keys;
use crate::fixture::{NAMES, STATUSES, generate_time};

/// Each table with its time column.
const FACTS: [(&str, &str); 6] = [
    ("orders", "orders.placed_at"),
    ("orders", "orders.shipped_on"),
    ("order_items", "orders.placed_at"),
    ("payments", "payments.paid_ts"),
    ("customers", "customers.signed_up"),
    ("products", "orders.placed_at"),
];
const NUMBERS: [&str; 5] =
    ["orders.total", "order_items.quantity", "products.price", "payments.amount", "customers.id"];
const TEXTS: [&str; 6] = [
    "orders.status",
    "customers.name",
    "regions.name",
    "products.name",
    "tags.name",
    "customers.referrer_id>customers.name",
];
const TIMES: [&str; 3] = ["orders.placed_at", "orders.shipped_on", "customers.signed_up"];
const ENTITIES: [&str; 4] = ["customers", "products", "regions", "tags"];
const COMPARISONS: [Comparison; 6] = {
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    [Equal, NotEqual, Greater, GreaterOrEqual, Less, LessOrEqual]
};

pub fn generate_plan(database: &Database, seed: u64) -> QueryPlan {
    let mut generator = Generator { database, random: ChaCha8Rng::seed_from_u64(seed), facts: Vec::new() };
    let is_listing = generator.decide(0.2);
    let fact_count = if is_listing { 1 } else { generator.pick(&[1, 1, 2, 3]) };
    generator.facts = (0..fact_count).map(|_| generator.pick(&FACTS)).collect();
    let mut plan = if is_listing { generator.generate_listing() } else { generator.generate_grouping() };
    plan.filters = generator.repeat(&[0, 1, 1, 2], |generator| generator.generate_condition(2));
    if generator.decide(0.3) {
        let partition = if plan.dimensions.len() > 1 && generator.decide(0.6) { vec![0] } else { Vec::new() };
        plan.limit = Some(Limit { count: generator.pick(&[1, 2, 5]), offset: generator.pick(&[0, 0, 1]), partition });
    }
    plan
}

struct Generator<'a> {
    database: &'a Database,
    random: ChaCha8Rng,
    facts: Vec<(&'static str, &'static str)>,
}

impl Generator<'_> {
    fn decide(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.random).unwrap().clone()
    }

    fn repeat<T>(&mut self, counts: &[usize], generate: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(counts)).map(|_| generate(self)).collect()
    }

    /// One that every fact reaches.
    fn pick_column(&mut self, paths: &[&str]) -> Expr {
        let database = self.database;
        let trees: Vec<_> =
            self.facts.iter().map(|(table, _)| PathTree::new(&database.schema, database.find_table(table))).collect();
        let is_reached = |path: &&str| trees.iter().all(|tree| tree.resolve(&database.find_reference(path)).is_some());
        database.read(self.pick(&paths.iter().copied().filter(is_reached).collect::<Vec<_>>()))
    }

    fn sort_by(&mut self, exprs: Vec<Expr>) -> Vec<SortKey> {
        exprs.into_iter().map(|expr| SortKey { expr, is_descending: self.decide(0.4) }).collect()
    }

    fn generate_listing(&mut self) -> QueryPlan {
        let (table, time) = self.facts[0];
        let outputs = self.repeat(&[1, 2, 3], |generator| match generator.pick(&[0, 1, 2]) {
            0 => generator.generate_number(),
            1 => generator.pick_column(&TIMES),
            _ => generator.generate_category(),
        });
        let hidden_keys = self.repeat(&[0, 0, 1], |generator| generator.pick_column(&NUMBERS));
        // With a hidden key, duplicates could tie on it in different ways.
        let is_distinct = self.decide(0.3);
        let keys =
            if is_distinct && outputs.len() > 1 { outputs.clone() } else { [hidden_keys, outputs.clone()].concat() };
        let time = Some(self.database.find_reference(time));
        QueryPlan { time, is_distinct, order: self.sort_by(keys), ..self.database.create_plan(table, &[], &outputs) }
    }

    fn generate_grouping(&mut self) -> QueryPlan {
        let first = Aggregate { shift: None, ..self.generate_aggregate(0, &[Aggregation::Count, Aggregation::Sum]) };
        let first = Expr::from(first);
        let mut plan = self.database.create_plan(self.facts[0].0, &[], std::slice::from_ref(&first));
        plan.dimensions = self.repeat(&[0, 1, 1, 1, 2], Self::generate_dimension);
        let dimension_count = plan.dimensions.len();
        plan.measures
            .extend(self.repeat(&[0, 1, 2], |generator| create_output(&generator.generate_measure(dimension_count))));
        plan.having = self.repeat(&[0, 0, 0, 1], |generator| generator.compare_with_number(first.clone()));
        plan.includes_empty_groups =
            matches!(&plan.dimensions[..], [only] if !only.keys.is_empty()) && self.decide(0.4);
        let keys = self.decide(0.5).then_some(first).into_iter().chain(list_keys(&plan.dimensions)).collect();
        plan.order = self.sort_by(keys);
        plan
    }

    fn generate_dimension(&mut self) -> Dimension {
        let (keys, output) = match self.pick(&[0, 1, 2]) {
            0 => {
                let key = self.generate_entity_key();
                let Expr::Column(reference) = &key else { unreachable!() };
                let name =
                    self.database.read(&format!("{}.name", self.database.schema.catalog[reference.column.table].name));
                (vec![key], name)
            }
            1 => (Vec::new(), Expr::Truncate(Box::new(Expr::EventTime), self.pick(&TimeUnit::ALL))),
            _ => (Vec::new(), self.generate_category()),
        };
        Dimension { label: String::new(), keys, outputs: vec![create_output(&output)] }
    }

    fn generate_entity_key(&mut self) -> Expr {
        let paths = ENTITIES.map(|table| format!("{table}.id"));
        self.pick_column(&paths.each_ref().map(String::as_str))
    }

    fn generate_category(&mut self) -> Expr {
        use DatePart::{DayOfMonth, Hour, Month, Quarter, Weekday, WeekdayName};
        match self.pick(&[0, 0, 0, 1, 2, 3]) {
            0 => self.pick_column(&TEXTS),
            1 => Expr::Part(
                Box::new(self.generate_time()),
                self.pick(&[Hour, Weekday, WeekdayName, DayOfMonth, Month, Quarter]),
            ),
            2 => Expr::Call(
                self.pick(&[Function::Upper, Function::Lower, Function::Length]),
                vec![self.pick_column(&TEXTS)],
            ),
            _ => {
                let number = self.pick_column(&NUMBERS);
                let default = self.decide(0.5).then(|| Box::new(Expr::Text("other".into())));
                Expr::Case(vec![(self.compare_with_number(number), Expr::Text("match".into()))], default)
            }
        }
    }

    fn generate_time(&mut self) -> Expr {
        if self.decide(0.7) { Expr::EventTime } else { self.pick_column(&TIMES) }
    }

    /// Exact in floating point.
    fn generate_number(&mut self) -> Expr {
        let column = self.pick_column(&NUMBERS);
        match self.pick(&[0, 0, 0, 0, 1, 2, 3, 4, 5]) {
            0 => column,
            1 => column.combine(self.pick(&[Operator::Multiply, Operator::Subtract]), self.generate_number()),
            2 => Expr::Call(Function::Coalesce, vec![column, Expr::number(-1)]),
            3 => Expr::Call(
                self.pick(&[Function::Floor, Function::Abs]),
                vec![column.combine(Operator::Divide, Expr::number(2))],
            ),
            4 => Expr::Call(Function::Round, vec![column, Expr::number(3)]),
            _ => self.generate_elapsed(true),
        }
    }

    fn generate_elapsed(&mut self, is_whole: bool) -> Expr {
        let end = if self.decide(0.3) { Expr::Time(generate_time(&mut self.random)) } else { self.pick_column(&TIMES) };
        let unit = self.pick(&TimeUnit::ALL[2..]);
        Expr::Elapsed(Box::new(Elapsed { start: self.generate_time(), end, unit, is_whole }))
    }

    fn generate_aggregate(&mut self, fact_index: usize, functions: &[Aggregation]) -> Aggregate {
        let ((table, time), function) = (self.facts[fact_index], self.pick(functions));
        let argument = match function {
            Aggregation::Count if self.decide(0.7) => None,
            Aggregation::Average if self.decide(0.3) => Some(self.generate_elapsed(false)),
            Aggregation::Minimum | Aggregation::Maximum if self.decide(0.3) => Some(self.generate_time()),
            _ => Some(self.generate_number()),
        };
        let shifts = [(TimeUnit::Month, 1), (TimeUnit::Year, 1), (TimeUnit::Quarter, -1), (TimeUnit::Week, 2)];
        Aggregate {
            filters: self.repeat(&[0, 0, 1], |generator| generator.generate_condition(1)),
            time: Some(self.database.find_reference(time)),
            shift: self.decide(0.15).then(|| self.pick(&shifts)),
            ..Aggregate::new(function, self.database.find_table(table), argument)
        }
    }

    fn generate_measure(&mut self, dimension_count: usize) -> Expr {
        use Aggregation::{Average, Count, CountDistinct, Maximum, Minimum, Percentile, StandardDeviation, Sum};
        let functions =
            [Count, CountDistinct, Sum, Average, Minimum, Maximum, Percentile(50), Percentile(90), StandardDeviation];
        let fact_index = self.random.random_range(0..self.facts.len());
        let additive = self.generate_aggregate(fact_index, &[Count, Sum]);
        let apply = |inner: Expr, window| Expr::Window(Box::new(inner), window);
        let partition = if dimension_count > 1 && self.decide(0.5) { vec![0] } else { Vec::new() };
        let share = Expr::from(additive.clone())
            .combine(Operator::Divide, apply(additive.clone().into(), Window::Total(partition)));
        match self.pick(&[0, 0, 0, 0, 1, 2, 3, 4, 5]) {
            0 => self.generate_aggregate(fact_index, &functions).into(),
            1 => Expr::from(additive).combine(Operator::Divide, self.generate_aggregate(0, &[Count]).into()),
            2 => share,
            3 => apply(additive.into(), self.pick(&[Window::RunningTotal, Window::MovingAverage(2)])),
            4 => apply(apply(additive.into(), Window::Total(Vec::new())), Window::RunningTotal),
            _ => {
                let measure = Expr::from(Aggregate { shift: None, ..additive });
                let per = if self.decide(0.6) { self.generate_entity_key() } else { self.generate_category() };
                let having = self.repeat(&[0, 1], |generator| generator.compare_with_number(measure.clone()));
                Expr::Rollup(Box::new(Rollup { function: self.pick(&functions), measure, per: vec![per], having }))
            }
        }
    }

    fn compare_with_number(&mut self, expr: Expr) -> Condition {
        Condition::Compare(expr, self.pick(&COMPARISONS), Expr::number(self.pick(&["1", "2", "4.5"])))
    }

    fn generate_condition(&mut self, depth: usize) -> Condition {
        let database = self.database;
        let texts =
            [&NAMES[..], &STATUSES].concat().into_iter().map(|text| Expr::Text(text.into())).collect::<Vec<_>>();
        match self.random.random_range(0..if depth == 0 { 10 } else { 14 }) {
            0 => {
                let number = self.generate_number();
                self.compare_with_number(number)
            }
            1 => {
                Condition::OneOf(self.pick_column(&TEXTS), self.repeat(&[1, 3, 5], |generator| generator.pick(&texts)))
            }
            2 => Condition::Like(self.pick_column(&TEXTS), self.pick(&["%A%", "_o%", "%D"]).into()),
            3 => Condition::IsNull(self.pick_column(&[&NUMBERS[..], &TEXTS].concat())),
            4 | 5 => {
                let mut bounds = [(); 2].map(|()| TimeUnit::Day.truncate(generate_time(&mut self.random)));
                bounds.sort();
                let [start, end] = bounds.map(|bound| self.decide(0.8).then_some(bound));
                Condition::During(self.generate_time(), Period { start, end })
            }
            6 => Condition::Compare(self.pick_column(&TIMES[2..]), self.pick(&COMPARISONS), self.generate_time()),
            7 => {
                let time = TimeUnit::Day.truncate(generate_time(&mut self.random));
                Condition::Compare(self.generate_time(), self.pick(&COMPARISONS), Expr::Time(time))
            }
            8 => {
                let average = database.create_plan(
                    "products",
                    &[],
                    &[database.aggregate(Aggregation::Average, "products.price").into()],
                );
                Condition::Compare(self.pick_column(&NUMBERS), Comparison::Less, Expr::Scalar(Box::new(average)))
            }
            9 => {
                let mut top = database.create_plan("orders", &[database.read("orders.customer_id")], &[]);
                top.order.insert(0, SortKey { expr: database.count_rows("orders").into(), is_descending: true });
                top.limit = self.decide(0.7).then_some(Limit { count: 3, offset: 0, partition: Vec::new() });
                Condition::In(database.read("customers.id"), Box::new(top))
            }
            10 => Condition::Not(Box::new(self.generate_condition(depth - 1))),
            11 => Condition::Any(self.repeat(&[2], |generator| generator.generate_condition(depth - 1))),
            12 => Condition::All(self.repeat(&[2], |generator| generator.generate_condition(depth - 1))).negate(),
            _ => {
                let (inner, outer) =
                    (database.find_reference("orders.customer_id"), database.find_reference("customers.id"));
                let filters = vec![Condition::OneOf(database.read(self.pick(&TEXTS)), texts[2..5].to_vec())];
                Condition::Exists(Box::new(Related { table: inner.column.table, inner, outer, filters }))
            }
        }
    }
}
