//! Edge lists as people and programs write them.

use shannon_game::{Choice, Columns, DoubtKind, Format, Parallel, Reader};

use super::{assert_doubts, assert_reads, assert_refuses, edges, item_names, read};

const FIRST_TWO: Choice = Choice::Columns([1, 2]);

#[test]
fn separators_are_told_from_the_punctuation_in_names() {
    for (text, expected, note) in [
        ("a   b\n  b\tc  \n", "a~b b~c", ""),
        ("a|b\nb|c", "a~b b~c", ""),
        ("Old Well,New Well\nNew Well,Inn\n", "Old Well~New Well New Well~Inn", ""),
        ("Lee, A;Kim, B\nKim, B;Orr, C\n", "Lee, A~Kim, B Kim, B~Orr, C", ""),
        ("a;b;0,5\nb;c;1,5\n", "a~b b~c", "weights"),
        ("1 2 0,5\n2 3 1,5\n", "1~2 2~3", "weights"),
        ("0,0 0,1\n0,1 1,1\n", "0,0~0,1 0,1~1,1", ""),
        ("a b\nb c\nc d,e\n", "a~b b~c c~d,e", ""),
        ("Route 66\t12\nRoute 1\t12\n", "Route 66~12 Route 1~12", ""),
        ("sep=;\na,1;b\nb;c\n", "a,1~b b~c", ""),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)~(0, 1) (0, 1)~(1, 1)", ""),
        ("(0, 0),(0, 1)\n(0, 1),(1, 1)\n", "(0, 0)~(0, 1) (0, 1)~(1, 1)", ""),
        ("(0,0),(0,1)\n(0,1),(1,1)\n", "(0,0)~(0,1) (0,1)~(1,1)", ""),
        ("a b {'w': 1, 'x': {'y': 2}}\nc d {'w': 1, 'x': 2}\n", "a~b c~d", "weights"),
        ("a -- b\nb -- c\n", "a~b b~c", "columns 1 and 3"),
        ("a -> b\nb -> a\nb -> c\n", "a~b b~c", "direction"),
        (",,a,b\n,,b,c\n", "a~b b~c", "columns 3 and 4"),
        ("a b 2020-01-31 NA\nb c 1e-3 inf\n", "a~b b~c", "weights"),
    ] {
        assert_reads(text, expected, note);
    }
}

#[test]
fn quotes_and_comments() {
    for (text, expected, note) in [
        ("\"a, b\", \"say \"\"c\"\"\"\n", "a, b~say \"c\"", ""),
        ("\"Old Well\" 'New Well'\n“New Well” Inn\n", "Old Well~New Well New Well~Inn", ""),
        ("'t Zand,'s Heer\n5\" disk,'s Heer\n", "'t Zand~'s Heer 5\" disk~'s Heer", ""),
        ("from,to,note\na,b,\"one\nx,y\"\nb,c,two\n", "a~b b~c", "extra column"),
        ("# one\n% two\n// three\na b # four\n\nb c #5\n", "a~b b~c", ""),
        ("Room #1,Room #2\n", "Room #1~Room #2", ""),
        ("a,b # spare, old\n# c,d\n\"b\",\"c\" # new\nc,d, # Old\n", "a~b b~c c~d", ""),
        ("from,to\n# remark\na,#b\n#b,c # d\n% e, f\n# g,\n", "a~#b #b~c # d", "header"),
        ("% asym unweighted\n1 2\n", "1~2", "direction"),
    ] {
        assert_reads(text, expected, note);
    }
    assert_doubts("a,#tag\n#tag,b\n", DoubtKind::Names, 2, Choice::ExactNames, "a~#tag #tag~b");
    assert_doubts("a,Pier # 1\na,b\n", DoubtKind::Names, 1, Choice::ExactNames, "a~Pier # 1 a~b");
}

#[test]
fn headers_are_read_as_their_writers_mean_them() {
    for text in [
        "source target\na b\nb c\n",
        "Id,Type,Target,Source\n0,x,b,a\n1,x,c,b\n",
        "\"\",\"from\",\"to\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
        "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        "from\tto\n1\ta\tb\n2\tb\tc\n",
        "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        ",0,1\n0,a,b\n5,b,c\n",
        "Unnamed: 0,hier,daar\n0,a,b\n1,b,c\n",
        "id,hier,daar\n1,a,b\n2,b,c\n",
        "FromNodeId\tToNodeId\na\tb\nb\tc\n",
        "Station A,Station B\na,b\nb,c\n",
        "u,v\na,b\nb,c\n",
        "u,v,start,end\na,b,1,2\nb,c,2,3\n",
        "line,bus0,bus1,from_relation\nx,a,b,1\ny,b,c,2\n",
        "from_lat,to_lat,from_id,to_id,from_name,to_name\n1,2,a,b,A,B\n2,3,b,c,B,C\n",
        "station_a,station_b,from,to\na,b,1990,2001\nb,c,1995,2003\n",
        "here,there,km\na,b,1\nb,c,2\n",
        "a,b,weight\na,b,1\nb,c,2\n",
        "Roads from Oban to Mull\nfrom to\na b\nb c\n",
        "Roads, 1990\nDraft, two\n\nfrom,to\na,b\nfrom,to\nb,c\n",
        "from,to,km\n,,(km)\na,b,1\nb,c,2\n",
        "# Roads\n\nAll of them:\n\n| hier | daar |\n|:--|--:|\n| a | b |\n| b | c |\n\nThat is all.\n",
        "from | to\n:-:|:-:\na | b\nb | c\n",
        "+---+---+\n| p | q |\n+---+---+\n| a | b |\n| b | c |\n+---+---+\n",
        "  source  target\n0  a  b\n1  b  c\n",
        "hier | daar\n--- | ---\na | b\nb | c\n",
        "+------+----+\n| from | to |\n+------+----+\n| a    | b  |\n| b    | c  |\n+------+----+\n",
    ] {
        assert_reads(text, "a~b b~c", "as a header");
    }
    assert_reads("left right\n1 2\n2 3\n", "1~2 2~3", "as a header");
    assert_reads("# id source target\n7 1 2\n8 2 3\n", "1~2 2~3", "columns 2 and 3");
    assert_reads("# format: source target\n1 2 7\n2 3 8\n", "1~2 2~3", "weights");
    assert_reads("s a\na t\n-----\n", "s~a a~t", "");
    assert_reads("#to,from\n2,1\n3,2\n", "1~2 2~3", "columns 2 and 1");
    assert_reads("# Roads from Oban to Mull\n1 2 7 8 9\n1 3 7 8 9\n3 4 7 8 9\n", "1~2 1~3 3~4", "weights");
    assert_reads("% bip unweighted\n1 1\n1 2\n2 1\n", "L1~R1 L1~R2 L2~R1", "");
}

#[test]
fn first_edges_are_not_taken_for_headers() {
    for (text, expected) in [
        ("s t\n", "s~t"),
        ("u v\n", "u~v"),
        ("u v\nv w\n", "u~v v~w"),
        ("s t\na b\nb c\n", "s~t a~b b~c"),
        ("s a\nb t\n", "s~a b~t"),
        ("n1 n2\nn3 n4\n", "n1~n2 n3~n4"),
        ("v1 v2\nv2 v3\n", "v1~v2 v2~v3"),
        ("left right\nleft 1\n1 right\n", "left~right left~1 1~right"),
        ("s a\na t\nstart end\nend x\n", "s~a a~t start~end end~x"),
        ("0 1\n2 3\n", "0~1 2~3"),
        ("3 5\n0 1\n1 2\n", "3~5 0~1 1~2"),
        ("# source target\nOslo Bergen\nRome Milan\n", "Oslo~Bergen Rome~Milan"),
    ] {
        assert_reads(text, expected, "");
    }
    assert_reads("0 1 5\n1 2 7\n2 3 1\n3 4 9\n", "0~1 1~2 2~3 3~4", "weights");
}

#[test]
fn a_first_row_that_may_be_an_edge_or_not_is_a_doubt() {
    for (first, rest) in [
        ("van naar", "s a\na t\n"),
        ("s t", "1 2\n2 3\n"),
        ("A B", "Oban Mull\nMull Iona\n"),
        ("x y", "a b\nb c\n"),
        ("Graph G", "a b\nb c\n"),
        ("4 3", "0 1\n1 2\n2 3\n0 3\n"),
        ("node1 node2", "node3 node4\n"),
        ("0 1", "x y\ny z\n"),
        ("source target", "source a\na target\n"),
        ("3 2", "1 2\n2 3\n"),
        ("9 2", "0 1\n1 2\n"),
    ] {
        let (text, shown) =
            (format!("{first}\n{rest}"), |rows: &str| rows.trim().replace(' ', "~").replace('\n', " "));
        assert_doubts(&text, DoubtKind::Header, 1, Choice::Header(true), &shown(rest));
        assert_doubts(&text, DoubtKind::Header, 1, Choice::Header(false), &shown(&text));
    }
    assert_doubts("3 3 2\n1 2 1\n1 3 1\n", DoubtKind::Header, 1, Choice::Header(true), "1~2 1~3");
    assert_doubts(
        "Room 1,Room 2,5\na,b,3\n",
        DoubtKind::Header,
        1,
        Choice::Header(false),
        "Room 1~Room 2 a~b",
    );
    assert_reads("3 5\n1 2\n1 2\n1 3\n2 3\n2 3\n", "1~2 1~2 1~3 2~3 2~3", "counts the vertices");
    assert_reads("Vertices: 3\nEdges: 2\n1 2\n2 3\n", "1~2 2~3", "as a title");
    assert_reads("Directed graph\na b\nb a\nb c\n", "a~b b~c", "folded");
    assert_doubts("0,1\n0,1\n1,2\n", DoubtKind::Header, 1, Choice::Header(true), "0~1 1~2");
    assert_doubts("Ferries,a\nfrom,to\na,b\n", DoubtKind::Header, 2, Choice::Header(true), "a~b");
    let late = format!("from to\n{}to 1\n", "1 2\n".repeat(5000));
    assert_eq!(Reader::new().read(late.as_bytes()).unwrap_err().doubt().unwrap().kind(), DoubtKind::Header);

    assert_reads("5 4\n0 1\n1 2\n2 3\n3 9\n", "0~1 1~2 2~3 3~9", "counts the vertices and edges");
    assert_eq!(read("3 2\na b\nb c\n").board().vertex_count(), 3);
}

#[test]
fn columns_that_could_as_well_be_the_ends_are_a_doubt() {
    for (text, line, columns, expected) in [
        ("source,target,from,to\na,b,x,y\nb,c,y,z\n", 1, [3, 4], "x~y y~z"),
        ("hier,daar,from,to\na,b,1990,2001\nb,c,1995,2003\n", 1, [1, 2], "a~b b~c"),
        ("home,away,goals1,goals2\na,x,1,2\nb,x,2,5\n", 1, [1, 2], "a~x b~x"),
        ("person,club,from,to\na,x,2001,2003\na,y,2003,2005\n", 1, [1, 2], "a~x a~y"),
        ("# edges from to\n10 20 7\n20 30 8\n", 2, [1, 2], "10~20 20~30"),
        ("from to\n2 1 2\n5 2 3\n7 3 1\n", 1, [2, 3], "1~2 2~3 3~1"),
        ("from to\n1 a b\n2 a c\n", 1, [2, 3], "a~b a~c"),
        ("way,p,q,metres\n500,11,12,40\n600,12,13,35\n", 1, [2, 3], "11~12 12~13"),
        ("line,p,q,km\nL,a,b,1\nM,b,c,2\n", 1, [2, 3], "a~b b~c"),
        (",target,weight\n0,1,5\n1,2,7\n", 1, [1, 2], "0~1 1~2"),
        ("0,0,1\n1,0,2\n2,0,3\n", 1, [2, 3], "0~1 0~2 0~3"),
        ("0,a,b\n1,b,c\n2,c,d\n", 1, [2, 3], "a~b b~c c~d"),
        ("x 1 2\nx 2 3\nx 3 1\n", 1, [2, 3], "1~2 2~3 3~1"),
        ("0.5 1 2\n1.5 1 3\n", 1, [2, 3], "1~2 1~3"),
        ("a b\nb New York\nb c\n", 2, [1, 2], "a~b b~New b~c"),
        ("from to weight\na b 1\nb New York\n", 3, [1, 2], "a~b b~New"),
        ("from,to,km\na,b,1\nb,Troy, NY,2\n", 3, [1, 2], "a~b b~Troy"),
        ("name,from,to\nx,1,2\ny, z,2,3\n", 3, [2, 3], "1~2 z~2"),
    ] {
        assert_doubts(text, DoubtKind::Columns, line, Choice::Columns(columns), expected);
    }
    assert_doubts(
        "a knows b\nb knows c\nc likes a\n",
        DoubtKind::Columns,
        1,
        Choice::Columns([1, 3]),
        "a~b b~c c~a",
    );
    for heading in ["weight", "Value", "count", "Freq"] {
        let text = format!("from;to;{heading}\na;b;1\nb;c;0,0\n");
        assert_doubts(&text, DoubtKind::Zero, 3, FIRST_TWO, "a~b b~c");
    }
    assert_reads("from,to,km\na,b,0\n", "a~b", "extra column");
}

#[test]
fn columns_are_given_by_heading_or_number() {
    let with = |columns: &str, text: &str| {
        let reading = Reader::new().with_columns(columns.parse::<Columns>()?).read(text.as_bytes())?;
        Ok::<_, shannon_game::Error>(edges(reading.board()))
    };
    for (columns, text) in [
        ("hier, DAAR", "Wegen\n\nsoort,daar,hier\nx,b,a\ny,c,b\n"),
        ("3,daar", "soort,daar,hier\nx,b,a\ny,c,b\n"),
        ("0,1", "1,0\nb,a\nc,b\n"),
        ("1,3", "a knows b\nb likes c\n"),
        ("p,q", "# x p q\n1 a b\n2 b c\n"),
        ("2,3", "| x | p | q |\n|---|---|---|\n|| a | b |\n| 1 | b | c |\n"),
    ] {
        assert_eq!(with(columns, text), Ok("a~b b~c".into()), "{text}");
    }
    for (columns, cause) in [
        ("from,too", "no column \"too\""),
        ("1,3", "no column \"3\""),
        ("1,from", "different"),
        ("1", "two columns"),
    ] {
        assert!(with(columns, "from,to\na,b\n").unwrap_err().message().contains(cause));
    }
    assert!(with("1,2", "graph { a -- b }").unwrap_err().message().contains("no columns"));
}

#[test]
fn spellings_of_one_name_are_one_vertex() {
    for [first, second] in
        [["é", "e\u{301}"], ["a b", "a\u{A0}b"], ["ab", "a\u{200B}b"], ["7", "7.00"], ["100000", "1e+05"]]
    {
        let text = format!("from,to\ns,{second}\n{first},t\n");
        assert_reads(&text, &format!("s~{first} {first}~t"), "as one vertex");
        assert_eq!(read(&text).board().vertex(second), read(&text).board().vertex(first));
        let exact = Reader::new().with_exact_names(true).read(text.as_bytes()).unwrap();
        assert_eq!(exact.board().vertex_count(), 4);
    }
    assert_reads("1.0 1.1\n1.1 1.10\n", "1.0~1.1 1.1~1.10", "");
}

#[test]
fn names_that_may_not_be_vertices_of_their_own_are_a_doubt() {
    let missing =
        ["NA", "NaN", "nan", "null", "NULL", "None", "n/a", "#N/A", "<NA>", "\\N", "-", "---", "#REF!"];
    for name in missing.into_iter().chain(["old well", "Old  Well", "007", "A", "a;7", "7|x", "{a;z}"]) {
        let text = format!("from,to\na,Old Well\n7,a\n7,{name}\n");
        assert_doubts(&text, DoubtKind::Names, 4, Choice::ExactNames, &format!("a~Old Well 7~a 7~{name}"));
    }
    assert_doubts("from;to\na;b\nc;a, b\n", DoubtKind::Names, 3, Choice::ExactNames, "a~b c~a, b");
    assert_reads("a,\"NA\"\na,Nan\na,\"a, x\"\n", "a~NA a~Nan a~a, x", "");
    let many: String = (0..20_000).map(|number| format!("hub n{number}\n")).collect();
    assert_refuses(many + "hub N19999\n", "or \"n19999\"", Some(20_001));
}

#[test]
fn mirrored_rows_are_folded_unless_the_table_tells_them_apart() {
    for (text, expected) in [
        ("from,to\na,b\nb,a\n", "a~b"),
        (",from,to\n0,a,b\n1,b,a\n", "a~b"),
        ("from,to,id\na,b,7\nb,a,7\n", "a~b"),
        ("from,to,id\na,b,Line 1\nb,a,Line 2\n", "a~b b~a"),
        ("road_id,from,to\nR1,a,b\nR2,b,a\n", "a~b b~a"),
        ("from,to,undirected\na,b,yes\nb,a,yes\n", "a~b b~a"),
        ("from,to,kind\na,b,undirected\nb,a,undirected\n", "a~b b~a"),
        ("from,to,directed\na,b,False\nb,a,False\n", "a~b b~a"),
        (
            "Source,Target,Type,Id\na,b,Directed,0\nb,a,Directed,1\nb,c,Undirected,2\nc,b,Undirected,3\n",
            "a~b b~c c~b",
        ),
        ("# Directed graph (each unordered pair of nodes is saved once)\na b\nb a\nb c\n", "a~b b~c"),
        ("% asym unweighted\n1 2\n2 1\n1 2\n2 3\n", "1~2 1~2 2~3"),
    ] {
        assert_eq!(edges(read(text).board()), expected, "{text}");
    }
}

#[test]
fn ids_name_the_edges_and_a_multiplicity_repeats_them() {
    let text = "id,from,to,Multiplicity\nx,a,b,2.0\ny,b,c,\nz,c,d,0\n";
    let board = read(text).into_board();
    assert_eq!(
        (edges(&board), item_names(&board), board.vertex_count()),
        ("a~b a~b b~c".into(), "x x.2 y".into(), 4)
    );
    assert_eq!(
        edges(Reader::new().with_parallel(Parallel::Keep).read(text.as_bytes()).unwrap().board()),
        "a~b b~c c~d"
    );
    assert_eq!(
        edges(read("a b {'w': 3, 'multiplicity': 2}\nb c {'old_multiplicity': 2}\n").board()),
        "a~b a~b b~c"
    );
    assert_eq!(edges(read("from,to,multiplicity\na,b,2\nb,a,2\n").board()), "a~b a~b");
    assert_doubts("from,to,multiplicity\na,b,1..*\n", DoubtKind::Multiplicity, 2, Choice::KeepRows, "a~b");
    assert_refuses("from,to,multiplicity\na,b,1e15\n", "too many edges", None);
}

#[test]
fn matrices_are_read_with_or_without_labels() {
    for (text, expected) in [
        (",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "a~b a~c"),
        ("Roads\nkm;a;b;c\nc;2,5;;\na;;;\nb;1;;\n", "c~a b~a"),
        ("\"a\" \"b\" \"c\"\n\"a\" 0 1 1\n\"b\" 1 0 0\n\"c\" 1 0 1\n", "a~b a~c c~c"),
        (",a,b\na,FALSE,TRUE\nb,TRUE,FALSE\n", "a~b"),
        ("a,b,c\n0,1,1\n1,0,0\n1,0,0\n", "a~b a~c"),
        ("a 0 1 1\nb 1 0 0\nc 1 0 0\n", "a~b a~c"),
        (",a,b,c\n0,0,1,1\n1,1,0,0\n2,1,0,0\n", "a~b a~c"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,1\n\"2\",1,0,0\n\"3\",1,0,0\n", "1~2 1~3"),
        (",0,1,2\n0,0,1,1\n1,1,0,0\n2,1,0,0\n", "0~1 0~2"),
        ("3\n0 1 1\n1 0 0\n1 0 0\n", "0~1 0~2"),
        ("0e+00 2.5 0 0\n2.5 0 0 0\n0 0 0 7\n0 0 7 0\n", "0~1 2~3"),
        (
            "|   | a | b | c |\n|---|---|---|---|\n| a | 0 | 1 | 1 |\n| b | 1 | 0 | 0 |\n| c | 1 | 0 | 0 |\n",
            "a~b a~c",
        ),
        ("0 9 5 7\n9 0 0 0\n5 0 0 0\n7 0 0 0\n", "0~1 0~2 0~3"),
        ("0 5 inf 2\n5 0 inf inf\ninf inf 0 3\n2 inf 3 0\n", "0~1 0~3 2~3"),
        (",a,b,c\na,NA,1,0\nb,1,NA,1\nc,0,1,NA\n", "a~b b~c"),
        ("[[0, 1, 1], [1, 0, 0], [1, 0, 0]]", "0~1 0~2"),
    ] {
        assert_reads(text, expected, "adjacency matrix");
    }
    assert_doubts("[[0,1,1],[0,0,1],[0,0,0]]", DoubtKind::Shape, 1, Choice::Matrix, "0~1 0~2 1~2");
    assert_refuses(",a,b\na,,x\nb,x,\n", "expected a number", Some(2));
    assert_refuses("0\n5 0\n3 4 0\n", "half a matrix", Some(2));
    assert_doubts("0 2 5\n2 0 1\n5 1 0\n", DoubtKind::Shape, 1, Choice::Matrix, "0~1 0~2 1~2");
    assert_doubts("0 1 0 0\n0 0 1 0\n0 0 0 1\n0 0 0 0\n", DoubtKind::Shape, 1, Choice::Matrix, "0~1 1~2 2~3");
    for text in [
        "1,0,0,1,1\n0,1,0,1,0\n0,0,1,0,1\n",
        ",e1,e2,e3\nann,1,0,1\nbob,0,1,1\n",
        ",a,b,c,d\na,0,1,1,0\nb,1,0,0,1\n",
    ] {
        assert_refuses(text, "matrix", Some(if text.starts_with(',') { 2 } else { 1 }));
        let error = Reader::new().with_format(Format::Matrix).read(text.as_bytes()).unwrap_err();
        assert!(error.message().contains("square"), "{error}");
    }
}

#[test]
fn a_matrix_may_be_larger_than_the_sample() {
    let row = |i: usize| {
        (0..1200).map(|j: usize| if i.abs_diff(j) == 1 { "1" } else { "0" }).collect::<Vec<_>>().join(",")
            + "\n"
    };
    let board = read((0..1200).map(row).collect::<String>()).into_board();
    assert_eq!((board.vertex_count(), board.edge_count()), (1200, 1199));
    assert_refuses((0..1100).map(row).collect::<String>(), "cut short", Some(1));
}

#[test]
fn rows_that_may_be_neighbours_are_a_doubt() {
    for (text, expected) in [
        ("a b c\nb c\nc\n", "a~b a~c b~c"),
        ("0 1 2\n1 0 2\n2 0 1\n3\n", "0~1 0~2 1~2"),
        ("1: 2 3\n2: 3\n3:\n", "1~2 1~3 2~3"),
        ("0 [1, 2]\n1 [0, 2]\n2 [0, 1]\n", "0~1 0~2 1~2"),
        ("Old Well: Inn, New Well\nInn: New Well\n", "Old Well~Inn Old Well~New Well Inn~New Well"),
        ("0 1 2 3 4\n1\n2\n3\n4\n", "0~1 0~2 0~3 0~4"),
        ("a: b, c\nd: e\ne: f\n", "a~b a~c d~e e~f"),
        ("0,1,2,3\n1,4\n", "0~1 0~2 0~3 1~4"),
    ] {
        assert_doubts(text, DoubtKind::Shape, 1, Choice::AdjacencyList, expected);
    }
    let board =
        Reader::new().with_file_name("a.adjlist").read(&b"# GMT\na b b\nlone\n"[..]).unwrap().into_board();
    assert_eq!((edges(&board), board.vertex_count()), ("a~b a~b".into(), 3));
}

#[test]
fn faults_name_their_line() {
    for (text, cause, line) in [
        ("a b\n\n# remark\nc\n", "one end only", 4),
        ("a\na b\nb c\n", "one end only", 1),
        ("a b\nb,c\nc,d\n", "one end only", 1),
        ("a\tb\t1\nb\t\t2\nc\ta\t3\n", "one end only", 2),
        ("a,b\n\"b,c\nc,d\n", "never closed", 2),
        ("a,b\nb,\"c\nc,d\"\n", "never closed", 2),
        ("a,b,c\nb,c,\"x\nc,d,\"y\n", "never closed", 2),
        ("a b\nb \"c\nc d\n", "never closed", 2),
        ("a b\nb c\nc d\nd, e\ne f\n", "separated by blanks", 4),
        ("1 - 2 - 3\n", "chain", 1),
        ("s a\na t\n---\ns b\n", "more than one table", 4),
        ("[1, 2],\n[2, 3],\n", "bracket", 1),
        ("a 1\nb {}\n", "one end only", 2),
        ("|a|b|\n|---|---|\n|1|2|\n\n|c|d|\n|---|---|\n|3|4|\n", "more than one table", 7),
        ("4 5\n2 3\n1 3 4\n1 2 4\n2 3\n", "METIS", 1),
    ] {
        assert_refuses(text, cause, Some(line));
    }
    assert_refuses("source,target\n", "no edges", None);
    assert_refuses(" \n", "empty", None);
}

/// A blank at the start of a row sends it through the full parser.
#[test]
fn the_quick_ways_to_split_a_row_agree_with_the_full_one() {
    let pieces =
        ["a", "0", "7", "12", "9999999", "SEP", "SEP", "SEP", " ", "\t", ",", "#", "\"", "'", "(", ".", "é"];
    let (mut random, mut agreed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..10_000 {
        let row: String = (0..random.usize(3..6)).map(|_| *random.choice(&pieces).unwrap()).collect();
        let separator = *random.choice(&[" ", "\t", ",", ";", "|"]).unwrap();
        let [quick, full] = ["", " "].map(|padding| {
            let text = format!("sep=SEP\nfromSEPtoSEPweight\n{padding}{row}\n").replace("SEP", separator);
            Reader::new()
                .read(text.as_bytes())
                .map(|reading| edges(reading.board()))
                .map_err(|error| error.line())
        });
        assert_eq!(quick, full, "{row:?} with {separator:?}");
        agreed += usize::from(quick.is_ok());
    }
    assert!(agreed > 1000);
}

#[test]
fn long_lists_are_read_whole_across_blocks() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut name = || match random.u32(..30_000) {
        number if number % 3 == 0 => format!("é{number}"),
        number if number % 3 == 1 => format!("town{number}"),
        number => number.to_string(),
    };
    let rows: Vec<[String; 2]> = (0..60_000).map(|_| [name(), name()]).collect();
    let expected = rows.iter().map(|row| row.join("~")).collect::<Vec<_>>().join(" ");
    let vertices = rows.as_flattened().iter().collect::<std::collections::HashSet<_>>().len();
    for (ending, height) in [("\n", 1), ("\r\n", 1), (",\"one\r\ntwo\rthree\"\r\n", 3)] {
        let text = "# remark\n".repeat(40_000)
            + "from,to,note\n"
            + &rows.iter().map(|row| row.join(",") + ending).collect::<String>();
        let board = read(&text).into_board();
        assert!(edges(&board) == expected && board.vertex_count() == vertices, "{ending:?}");
        assert_refuses(text + "last", "one end only", Some(40_002 + height * rows.len()));
    }
}
