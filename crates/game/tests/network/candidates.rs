use shannon_game::{Board, Reader};

/// The candidates as the indices of their ends with their cost, or the error.
fn read(file: &[u8]) -> Result<Vec<([usize; 2], f64)>, String> {
    let board = Board::from_edges([("Oslo", "Bonn"), ("Bonn", "Portland, ME"), ("#4", "=5")]).unwrap();
    let links = Reader::new().read_candidates(file, &board).map_err(|error| error.to_string())?;
    Ok(links.iter().map(|link| (link.ends.map(|end| end.index()), link.cost)).collect())
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let files = [
        "source,target,cost\nOslo,Bonn,1.5\nOslo,\"Portland, ME\",0\n",
        "\u{feff}Source, Target, Cost\r\nOslo, Bonn, 1.5\r\n\r\nOslo, \"Portland, ME\", 0\r\n,,\r\n",
        "Oslo,Bonn,15e-1\nOslo,\"Portland, ME\",-0",
        "Oslo,Bonn,1.5\nsource,target,cost\nOslo,\"Portland, ME\",0\nsource,target,cost\n",
        "sep=;\nsource;target;cost\nOslo;Bonn;1,5\nOslo;Portland, ME;0\n",
        "# offers\ncost (EUR)\tnote\tfrom\tto\tkm\n1.5\tsea\tOslo\tBonn\t9\n# dear\n0\t\tOslo\tPortland, ME\t9\n",
        "Offers of May\n,source,target,cost\n0,Oslo,Bonn,1.5\n1,Oslo,\"Portland, ME\",0\n",
        "| source | target | cost |\n|---|---|---|\n| Oslo | Bonn | 1.5 |\n| Oslo | Portland, ME | 0 |\n",
    ];
    for file in files {
        assert_eq!(read(file.as_bytes()), Ok(vec![([0, 1], 1.5), ([0, 2], 0.0)]), "{file}");
    }
    assert_eq!(read(b"source,target,cost\n#4,'=5,2\n"), Ok(vec![([3, 4], 2.0)]));
    assert_eq!(read(b"source,target,cost\n"), Ok(Vec::new()));
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    let faults = [
        ("Oslo,Bonm,1", "Bonn"),
        ("Oslo,Bonn", "the row has no cost"),
        ("Oslo,,1", "the row has no target"),
        ("Oslo,Oslo,1", "to itself"),
        ("Oslo,Bonn,-1", "a cost is a number from 0"),
        ("Oslo,Bonn,NaN", "a cost is a number from 0"),
        ("Oslo,Bonn,1e999", "a cost is a number from 0"),
        ("Oslo,Bonn,cheap", "is not a number"),
        ("Oslo,Bonn,1,5", "the row has 4 fields"),
        ("Oslo,Bonn,\"1,500\"", "decimals or thousands"),
        ("Oslo,\"Bonn,1", "never closed"),
    ];
    for (row, cause) in faults {
        let error = read(format!("source,target,cost\nOslo,Bonn,1\n{row}\n").as_bytes()).unwrap_err();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{row}: {error}");
    }
    assert!(read(b"source,target\nOslo,Bonn\n").unwrap_err().starts_with("line 1: no column is headed cost"));
    assert_eq!(read(b"source,cost\n"), Err("line 1: no columns are headed source and target".into()));
    assert!(read(b"source,target,cost a,cost b\n").unwrap_err().contains("may be the cost"));
}
