//! The attributes of vertices and edges that mean something to us, under the names that files give them.

use crate::format::is_one_of;

/// Our own attributes in DOT and GraphML. A node may be a `source`, a `target` or a `site`, and an edge has a name.
pub(crate) const TERMINAL: &str = "shannon_terminal";
pub(crate) const SIDES: [&str; 2] = ["source", "target"];
pub(crate) const SITE: &str = "site";
pub(crate) const ITEM: &str = "shannon_item";
/// The graph may say that the players claim `vertices`, and that their `ids` name them as items.
pub(crate) const CLAIM: [&str; 2] = ["shannon_claim", "vertices"];
pub(crate) const NAMES: [&str; 2] = ["shannon_names", "ids"];
pub(crate) const MULTIPLICITY: &str = "multiplicity";

pub(crate) fn is_weight(attribute: &str) -> bool {
    is_one_of(attribute, &["weight", "value", "capacity"])
}

/// Whether an edge is an arc, if this attribute of it says: Gephi has `Type`, and Cytoscape `directed`.
pub(crate) fn direction(key: &str, value: &str) -> Option<bool> {
    let is_yes = is_one_of(value, &["true", "yes", "1"]);
    if is_one_of(key, &["directed", "is_directed", "undirected"])
        && (is_yes || is_one_of(value, &["false", "no", "0"]))
    {
        return Some(is_yes != key.eq_ignore_ascii_case("undirected"));
    }
    let is_arc = is_one_of(value, &["directed", "->", "-->", "=>", "→"]);
    (is_arc || is_one_of(value, &["undirected", "mutual"])).then_some(is_arc)
}

/// The count among NetworkX's attributes in an edge list: `{'multiplicity': 2}`.
pub(crate) fn multiplicity_in(attributes: &str) -> Option<&str> {
    let (before, after) = attributes.strip_prefix('{')?.split_once(MULTIPLICITY)?;
    before.strip_suffix(['\'', '"']).and(after.strip_prefix(['\'', '"']))?.split([':', ',', '}']).nth(1)
}

pub(crate) fn coordinate(text: &str) -> Option<f64> {
    text.trim().parse().ok()
}

/// An attribute whose key may be written in any case. Beside `label`, though, `Label` is another attribute.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attribute {
    pub value: Option<String>,
    is_lower_case: bool,
}

impl Attribute {
    /// Says whether the value replaces one whose key was just as good.
    pub fn offer(&mut self, key: &str, value: &str) -> bool {
        let is_lower_case = !key.contains(|c: char| c.is_ascii_uppercase());
        if value.is_empty() || (self.is_lower_case && !is_lower_case) {
            return false;
        }
        let was_lower_case = std::mem::replace(&mut self.is_lower_case, is_lower_case);
        self.value.replace(value.into()).is_some() && was_lower_case == is_lower_case
    }
}

/// What a file says about one vertex, besides its id.
#[derive(Debug, Default)]
pub(crate) struct NodeAttributes {
    pub label: Attribute,
    name: Attribute,
    /// Coordinates, with y growing upward, from a format's own markup.
    pub place: [Option<f64>; 2],
    x_y: [Attribute; 2],
    longitude_latitude: [Attribute; 2],
    /// Whether this is a box around other vertices.
    pub is_group: bool,
    /// The side whose terminal this is, as the file spells it.
    pub side: Attribute,
}

impl NodeAttributes {
    /// Says whether the attribute is one that we use.
    pub fn set(&mut self, key: &str, value: &str) -> bool {
        let ([x, y], [longitude, latitude]) = (&mut self.x_y, &mut self.longitude_latitude);
        let slots: [(&[&str], _); 7] = [
            (&[TERMINAL], &mut self.side),
            (&["label"], &mut self.label),
            (&["name"], &mut self.name),
            (&["x"], x),
            (&["y"], y),
            (&["longitude", "lon", "lng"], longitude),
            (&["latitude", "lat"], latitude),
        ];
        slots
            .into_iter()
            .find(|(keys, _)| is_one_of(key, keys))
            .map(|(_, slot)| slot.offer(key, value))
            .is_some()
    }

    pub fn take_label(&mut self) -> Option<String> {
        self.label.value.take().or(self.name.value.take())
    }

    pub fn point(&self) -> Option<[f64; 2]> {
        [numbers(&self.x_y), self.place, numbers(&self.longitude_latitude)].into_iter().find_map(finite)
    }

    /// The longitude and the latitude, if they can be degrees.
    pub fn location(&self) -> Option<[f64; 2]> {
        finite(numbers(&self.longitude_latitude))
            .filter(|[east, north]| east.abs() <= 360.0 && north.abs() <= 90.0)
    }
}

fn numbers(slots: &[Attribute; 2]) -> [Option<f64>; 2] {
    slots.each_ref().map(|slot| coordinate(slot.value.as_ref()?))
}

fn finite([x, y]: [Option<f64>; 2]) -> Option<[f64; 2]> {
    Some([x?, y?]).filter(|point| point.iter().all(|c| c.is_finite()))
}

/// What a file says about one edge, besides its ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeAttributes {
    pub is_arc: bool,
    pub key: Attribute,
    pub id: Attribute,
    pub multiplicity: Attribute,
}

impl EdgeAttributes {
    /// Says whether the attribute is one that we use.
    pub fn set(&mut self, key: &str, value: &str) -> bool {
        let slots = [(ITEM, &mut self.key), ("id", &mut self.id), (MULTIPLICITY, &mut self.multiplicity)];
        let slot = slots.into_iter().find(|(known, _)| key.eq_ignore_ascii_case(known));
        slot.map(|(_, slot)| slot.offer(key, value)).is_some()
    }
}
