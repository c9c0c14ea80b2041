//! A file that can be read in more than one way, and the options that would settle it.

/// Why a file was refused although it may be sound: two readings of it give different graphs.
///
/// ```
/// use shannon_game::{Choice, DoubtKind, Reader};
///
/// let file = "from,to\ns,Harbour\nharbour,t\n".as_bytes();
/// let error = Reader::new().read(file).unwrap_err();
/// let doubt = error.doubt().unwrap();
/// assert_eq!((doubt.kind(), doubt.choices()), (DoubtKind::Names, &[Choice::ExactNames][..]));
/// assert_eq!(Reader::new().with_exact_names(true).read(file)?.board().vertex_count(), 4);
/// # Ok::<(), shannon_game::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub(crate) kind: DoubtKind,
    pub(crate) choices: Vec<Choice>,
    pub(crate) columns: Vec<String>,
}

impl Doubt {
    /// What is in doubt.
    pub fn kind(&self) -> DoubtKind {
        self.kind
    }

    /// The likely ways to settle it. Other columns or encodings may be right too.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Where a choice is of columns: what each column holds in the table's first row.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }
}

/// What a [`Doubt`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoubtKind {
    /// Which columns hold the ends.
    Columns,
    /// Whether the rows are edges, a matrix or lists of neighbours.
    Shape,
    /// Whether the first row is an edge.
    Header,
    /// Whether a name is a vertex of its own.
    Names,
    /// Whether a row with a weight of zero is an edge.
    Zero,
    /// How many edges a row stands for.
    Multiplicity,
    /// How the bytes spell text.
    Encoding,
}

impl DoubtKind {
    /// The kind's name in lower case.
    pub fn as_str(self) -> &'static str {
        match self {
            DoubtKind::Columns => "columns",
            DoubtKind::Shape => "shape",
            DoubtKind::Header => "header",
            DoubtKind::Names => "names",
            DoubtKind::Zero => "zero",
            DoubtKind::Multiplicity => "multiplicity",
            DoubtKind::Encoding => "encoding",
        }
    }
}

/// A setting of the [`Reader`](crate::Reader) that settles a [`Doubt`], or changes what a [`Note`](crate::Note) reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// Each row is an edge between these columns, counted from 1.
    Columns([usize; 2]),
    /// Whether the first row is to be passed over.
    Header(bool),
    /// Every name is taken just as it is written.
    ExactNames,
    /// The text has the encoding with this label.
    Encoding(&'static str),
    /// The format is [`Format::Matrix`](crate::Format::Matrix).
    Matrix,
    /// The format is [`Format::AdjacencyList`](crate::Format::AdjacencyList).
    AdjacencyList,
    /// Each row is one edge, as with [`Parallel::Keep`](crate::Parallel::Keep).
    KeepRows,
    /// Mirrored rows are one edge, as with [`Parallel::Fold`](crate::Parallel::Fold).
    FoldRows,
    /// Repeated rows are one edge, as with [`Parallel::Merge`](crate::Parallel::Merge).
    MergeRows,
}

impl Choice {
    /// The choice of two columns that are counted from 0.
    pub(crate) fn columns(ends: [usize; 2]) -> Choice {
        Choice::Columns(ends.map(|column| column + 1))
    }

    /// The option that makes this choice, and its value, such as `header` and `true`.
    pub fn option(self) -> (&'static str, String) {
        match self {
            Choice::Columns([first, second]) => ("columns", format!("{first},{second}")),
            Choice::Header(has_header) => ("header", has_header.to_string()),
            Choice::ExactNames => ("exact_names", "true".into()),
            Choice::Encoding(label) => ("encoding", label.into()),
            Choice::Matrix => ("format", "matrix".into()),
            Choice::AdjacencyList => ("format", "adjlist".into()),
            Choice::KeepRows => ("parallel", "keep".into()),
            Choice::FoldRows => ("parallel", "fold".into()),
            Choice::MergeRows => ("parallel", "merge".into()),
        }
    }
}
