//! The reference meaning of whole plans: groups, aggregates, windows, order and limit, computed naively.

use std::cmp::Ordering;

use rowcall_planner::plan::{Aggregate, Aggregation, Condition, Dimension, Expr, QueryPlan, Rollup, SortKey, Window};

use crate::joined_rows::{Evaluator, JoinedRow, list_references};
use crate::scalar::{Cell, Context, evaluate, test};

/// The values of a group's keys, aggregates and windows, or of a listed row's columns.
#[derive(Clone)]
struct ResultRow(Vec<(Expr, Cell)>);

/// Each combination of keys with the values to aggregate for it.
type Buckets = Vec<(Vec<Cell>, Vec<Cell>)>;

impl Context for ResultRow {
    fn look_up(&self, expr: &Expr) -> Option<Cell> {
        self.0.iter().find(|(bound, _)| bound == expr).map(|(_, cell)| cell.clone())
    }

    fn test_subquery(&self, _: &Condition) -> Option<bool> {
        unreachable!("the generator tests no subquery on groups")
    }
}

impl<'a> Evaluator<'a> {
    pub fn evaluate_plan(&'a self, plan: &QueryPlan) -> Vec<Vec<Cell>> {
        let outputs: Vec<_> = plan.outputs().map(|output| output.expr.clone()).collect();
        let read: Vec<_> = outputs.iter().chain(plan.order.iter().map(|key| &key.expr)).cloned().collect();
        let mut rows = match plan.is_grouped() {
            true => self.group_rows(plan, &list_keys(&plan.dimensions), &read, &plan.having),
            false => self.list_rows(plan, &read),
        };
        let mut windows = Vec::new();
        read.iter().for_each(|expr| expr.visit(&mut |expr| windows.push(expr)));
        for expr in windows.into_iter().rev() {
            if let Expr::Window(inner, window) = expr {
                let cells: Vec<_> = rows.iter().map(|row| compute_window(plan, &rows, row, inner, window)).collect();
                rows.iter_mut().zip(cells).for_each(|(row, cell)| row.0.push((expr.clone(), cell)));
            }
        }
        rows.sort_by(|left, right| compare_rows(&plan.order, left, right));
        let (mut result, mut partitions) = (Vec::new(), Vec::new());
        for row in &rows {
            let cells = evaluate_all(&outputs, row);
            if plan.is_distinct && result.iter().any(|(other, _)| *other == cells) {
                continue;
            }
            let is_within_limit = plan.limit.as_ref().is_none_or(|limit| {
                let partition =
                    evaluate_all(&list_keys(limit.partition.iter().map(|index| &plan.dimensions[*index])), row);
                let rank = partitions.iter().filter(|other| **other == partition).count() as u64;
                partitions.push(partition);
                (limit.offset..limit.offset + limit.count).contains(&rank)
            });
            result.push((cells, is_within_limit));
        }
        result.into_iter().filter(|(_, is_within_limit)| *is_within_limit).map(|(cells, _)| cells).collect()
    }

    fn list_rows(&'a self, plan: &QueryPlan, read: &[Expr]) -> Vec<ResultRow> {
        let (shown, mut identities) = (list_references(read, &[], &plan.time), Vec::new());
        let mut rows = self.join_rows(plan.table, &[], &list_references(read, &plan.filters, &plan.time));
        rows.iter_mut().for_each(|row| row.time = plan.time.clone());
        rows.retain(|row| row.passes(&plan.filters) && insert_new(&mut identities, row.identify(&shown)));
        rows.iter().map(|row| ResultRow(read.iter().cloned().zip(evaluate_all(read, row)).collect())).collect()
    }

    fn group_rows(&'a self, plan: &QueryPlan, keys: &[Expr], read: &[Expr], having: &[Condition]) -> Vec<ResultRow> {
        let mut exprs = Vec::new();
        read.iter().for_each(|expr| expr.visit(&mut |expr| exprs.push(expr)));
        having.iter().for_each(|condition| condition.visit(&mut |expr| exprs.push(expr)));
        let (mut groups, mut measures, mut nested) = (Vec::new(), Vec::new(), Vec::<&Expr>::new());
        for expr in exprs {
            let (function, buckets, adds_groups) = match expr {
                _ if nested.iter().any(|other| std::ptr::eq(*other, expr)) => continue,
                Expr::Aggregate(one) => (one.function, self.collect_values(plan, keys, one), one.shift.is_none()),
                Expr::Rollup(rollup) => {
                    expr.visit(&mut |inner| nested.push(inner));
                    (rollup.function, self.collect_rollup_values(plan, keys, rollup), true)
                }
                _ => continue,
            };
            buckets.iter().filter(|_| adds_groups).for_each(|(key, _)| _ = insert_new(&mut groups, key.clone()));
            measures.push((expr, function, buckets));
        }
        if keys.is_empty() {
            groups = vec![Vec::new()];
        } else if plan.includes_empty_groups {
            groups = self.list_entities(plan, keys);
        }
        let create_row = |group: Vec<Cell>| {
            let measure = |(expr, function, buckets): &(&Expr, Aggregation, Buckets)| {
                let values = buckets.iter().find(|(key, _)| *key == group).map(|(_, values)| values.clone());
                (Expr::clone(expr), aggregate_cells(*function, values.unwrap_or_default()))
            };
            ResultRow(keys.iter().cloned().zip(group.clone()).chain(measures.iter().map(measure)).collect())
        };
        let passes = |row: &ResultRow| having.iter().all(|condition| test(condition, row) == Some(true));
        groups.into_iter().map(create_row).filter(passes).collect()
    }

    fn collect_values(&'a self, plan: &QueryPlan, keys: &[Expr], aggregate: &Aggregate) -> Buckets {
        let (time, filters) = (&aggregate.time, [&plan.filters[..], &aggregate.filters].concat());
        let references = list_references(keys.iter().chain(&aggregate.argument), &filters, time);
        let required = list_references(keys, &[], time);
        let measured =
            list_references(aggregate.argument.iter().filter(|_| aggregate.function != Aggregation::Count), &[], time);
        let (mut buckets, mut counted) = (Buckets::new(), Vec::new());
        for mut row in self.join_rows(aggregate.table, &[], &references) {
            row.time = time.clone();
            let value = aggregate.argument.as_ref().map_or(Cell::Number(1.0), |argument| evaluate(argument, &row));
            row.shift = aggregate.shift;
            if row.has_rows_for(&required) && row.passes(&plan.filters) {
                let key = evaluate_all(keys, &row);
                let is_counted = value != Cell::Null
                    && row.passes(&aggregate.filters)
                    && insert_new(&mut counted, (key.clone(), row.identify(&measured)));
                add_to_bucket(&mut buckets, key, if is_counted { value } else { Cell::Null });
            }
        }
        buckets
    }

    fn collect_rollup_values(&'a self, plan: &QueryPlan, keys: &[Expr], rollup: &Rollup) -> Buckets {
        let (plan, mut buckets) = (QueryPlan { includes_empty_groups: false, ..plan.clone() }, Buckets::new());
        let measure = std::slice::from_ref(&rollup.measure);
        for row in self.group_rows(&plan, &[keys, &rollup.per].concat(), measure, &rollup.having) {
            if !evaluate_all(&rollup.per, &row).contains(&Cell::Null) {
                add_to_bucket(&mut buckets, evaluate_all(keys, &row), evaluate(&rollup.measure, &row));
            }
        }
        buckets
    }

    fn list_entities(&'a self, plan: &QueryPlan, keys: &[Expr]) -> Vec<Vec<Cell>> {
        let start = self.find_path(plan.table, &list_references(keys, &[], &None)[0]);
        let reads_entity = |filter: &&Condition| {
            let mut uses_event_time = false;
            filter.visit(&mut |expr| uses_event_time |= *expr == Expr::EventTime);
            let references = list_references([], std::slice::from_ref(filter), &None);
            !uses_event_time
                && references.iter().all(|reference| self.find_path(plan.table, reference).starts_with(&start))
        };
        let (filters, mut groups): (Vec<_>, _) =
            (plan.filters.iter().filter(reads_entity).cloned().collect(), Vec::new());
        let rows: Vec<JoinedRow> = self.join_rows(plan.table, &start, &list_references(keys, &filters, &None));
        rows.iter()
            .filter(|row| row.passes(&filters))
            .for_each(|row| _ = insert_new(&mut groups, evaluate_all(keys, row)));
        groups
    }
}

pub fn list_keys<'p>(dimensions: impl IntoIterator<Item = &'p Dimension>) -> Vec<Expr> {
    let list =
        |dimension: &'p Dimension| dimension.keys.iter().chain(dimension.outputs.iter().map(|output| &output.expr));
    dimensions.into_iter().flat_map(list).cloned().collect()
}

fn evaluate_all(exprs: &[Expr], context: &dyn Context) -> Vec<Cell> {
    exprs.iter().map(|expr| evaluate(expr, context)).collect()
}

fn insert_new<T: PartialEq>(items: &mut Vec<T>, item: T) -> bool {
    let is_new = !items.contains(&item);
    items.extend(is_new.then_some(item));
    is_new
}

fn add_to_bucket(buckets: &mut Buckets, key: Vec<Cell>, value: Cell) {
    match buckets.iter_mut().find(|(other, _)| *other == key) {
        Some((_, values)) => values.push(value),
        None => buckets.push((key, vec![value])),
    }
}

fn compare_rows(order: &[SortKey], left: &ResultRow, right: &ResultRow) -> Ordering {
    let compare = |key: &SortKey| {
        let cells = [evaluate(&key.expr, left), evaluate(&key.expr, right)];
        let ordering = cells[0].partial_cmp(&cells[1]).unwrap();
        if key.is_descending && !cells.contains(&Cell::Null) { ordering.reverse() } else { ordering }
    };
    order.iter().map(compare).find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
}

fn compute_window(plan: &QueryPlan, rows: &[ResultRow], current: &ResultRow, inner: &Expr, window: &Window) -> Cell {
    let axis = plan.dimensions.iter().rposition(|dimension| matches!(dimension.outputs[0].expr, Expr::Truncate(..)));
    let (partition, order): (Vec<_>, _) = match (window, axis) {
        (Window::Total(indexes), _) => (indexes.clone(), Vec::new()),
        (_, Some(axis)) => {
            let key = SortKey { expr: plan.dimensions[axis].outputs[0].expr.clone(), is_descending: false };
            ((0..plan.dimensions.len()).filter(|index| *index != axis).collect(), vec![key])
        }
        (_, None) => (Vec::new(), plan.order.clone()),
    };
    let partition = list_keys(partition.iter().map(|index| &plan.dimensions[*index]));
    let is_in_frame = |row: &&ResultRow| {
        evaluate_all(&partition, *row) == evaluate_all(&partition, current)
            && compare_rows(&order, row, current).is_le()
    };
    let mut frame: Vec<_> = rows.iter().filter(is_in_frame).collect();
    frame.sort_by(|left, right| compare_rows(&order, right, left));
    let cells = frame.into_iter().map(|row| evaluate(inner, row));
    match window {
        Window::MovingAverage(count) => aggregate_cells(Aggregation::Average, cells.take(*count as usize).collect()),
        _ => aggregate_cells(Aggregation::Sum, cells.collect()),
    }
}

fn aggregate_cells(function: Aggregation, mut cells: Vec<Cell>) -> Cell {
    cells.retain(|cell| *cell != Cell::Null);
    cells.sort_by(|left, right| left.partial_cmp(right).unwrap());
    let numbers: Vec<_> = cells.iter().filter_map(Cell::as_number).collect();
    let (count, sum) = (cells.len() as f64, numbers.iter().sum::<f64>());
    Cell::Number(match function {
        Aggregation::Count => count,
        Aggregation::CountDistinct => cells.chunk_by(|left, right| left == right).count() as f64,
        _ if cells.is_empty() => return Cell::Null,
        Aggregation::Minimum => return cells.remove(0),
        Aggregation::Maximum => return cells.pop().unwrap(),
        Aggregation::Sum => sum,
        Aggregation::Average => sum / count,
        Aggregation::Percentile(percent) => {
            let position = f64::from(percent) / 100.0 * (count - 1.0);
            let (below, above) = (numbers[position as usize], numbers[position.ceil() as usize]);
            below + (above - below) * position.fract()
        }
        Aggregation::StandardDeviation if cells.len() == 1 => return Cell::Null,
        Aggregation::StandardDeviation => {
            (numbers.iter().map(|number| (number - sum / count).powi(2)).sum::<f64>() / (count - 1.0)).sqrt()
        }
    })
}
