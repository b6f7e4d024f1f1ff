//! Turns cells into objects, and remembers the shapes that it has met.

use hashbrown::{HashMap, HashSet};

use super::evolution::Cycle;
use super::{Census, Formation, Object, apgcode, names, separation};
use crate::pattern::{Pattern, Rule};

/// The most cells in remembered shapes: 1 MB, which holds the few thousand shapes that make up nearly all ash.
const CACHED_CELLS: u64 = 1 << 16;
/// The most would-be formations to remember. Most are true ones, which have a few dozen shapes.
const CACHED_ARRANGEMENTS: usize = 512;
/// No formation is wider or taller.
const FORMATION_SPAN: u64 = 64;

/// Identifies objects under one rule. Make one for each thread.
pub(crate) struct Catalogue {
    rule: Rule,
    shapes: HashMap<Pattern, Vec<Object>>,
    /// One copy of each object in `shapes`, so that equal objects are mostly one pointer.
    objects: HashSet<Object>,
    cached_cells: u64,
    /// Whether each shape with a formation's census is that formation.
    arrangements: HashMap<Pattern, bool>,
}

impl Catalogue {
    pub fn new(rule: Rule) -> Self {
        Self { rule, shapes: HashMap::new(), objects: HashSet::new(), cached_cells: 0, arrangements: HashMap::new() }
    }

    /// The objects in a cluster, in order of their codes. `cells` must recur, in place or displaced, after `period`
    /// generations, which need not be its least period.
    pub fn separate(&mut self, cells: &Pattern, period: u64) -> Vec<Object> {
        let shape = cells.normalized();
        if let Some(objects) = self.shapes.get(&shape) {
            return objects.clone();
        }
        let parts = separation::separate(&shape, self.rule, period);
        let mut objects: Vec<Object> = parts.iter().map(|part| self.identify(part.normalized(), period)).collect();
        objects.sort_unstable();
        if parts.len() > 1 {
            self.remember(shape, objects.clone());
        }
        objects
    }

    /// The name of the formation, if the objects of `census` are exactly one. `cells` gives any one phase of them all,
    /// and is called only if the census is that of a formation.
    pub fn formation(&mut self, census: &Census, cells: impl FnOnce() -> Pattern) -> Option<&'static str> {
        let formation = Formation::made_of(census)?;
        let cells = cells().normalized();
        cells.bounds().filter(|bounds| bounds.width().max(bounds.height()) <= FORMATION_SPAN)?;
        if self.arrangements.len() >= CACHED_ARRANGEMENTS {
            self.arrangements.clear();
        }
        let exact = self.arrangements.entry(cells).or_insert_with_key(|cells| {
            let cycle = Cycle::of(cells, self.rule, census.counts()[0].0.period());
            cycle.is_some_and(|cycle| apgcode::encode(&cycle) == formation.arrangement())
        });
        exact.then(|| formation.name())
    }

    /// The object that a shape is, when it cannot be separated.
    fn identify(&mut self, shape: Pattern, period: u64) -> Object {
        if let Some([object]) = self.shapes.get(&shape).map(Vec::as_slice) {
            return object.clone();
        }
        let cycle = Cycle::of(&shape, self.rule, period).expect("each part of a cluster recurs with the cluster");
        let object = self.objects.get_or_insert(object_of(&cycle, self.rule)).clone();
        self.remember(shape, vec![object.clone()]);
        object
    }

    /// When the cache is full it starts again: the common shapes are soon back.
    fn remember(&mut self, shape: Pattern, objects: Vec<Object>) {
        if self.cached_cells + shape.population() > CACHED_CELLS {
            self.shapes.clear();
            self.objects.clear();
            self.cached_cells = 0;
        }
        if shape.population() <= CACHED_CELLS {
            self.cached_cells += shape.population();
            self.shapes.insert(shape, objects);
        }
    }
}

/// The object that goes through `cycle`. In another rule it has Life's name only if Life takes it through that cycle.
pub(super) fn object_of(cycle: &Cycle, rule: Rule) -> Object {
    let code = apgcode::encode(cycle);
    let as_in_life = || Cycle::of(&cycle.phases[0], Rule::LIFE, cycle.phases.len() as u64).as_ref() == Some(cycle);
    Object::new(&code, names::name_of(&code).filter(|_| rule.is_conway() || as_in_life()))
}
