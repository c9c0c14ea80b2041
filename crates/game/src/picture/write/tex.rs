//! Users' text as plain ASCII that LaTeX prints and never obeys, in any font encoding.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

/// Prints a character that pdflatex has no glyph for, given its code. Unicode engines print it as it is.
pub const FALLBACK: &str =
    r##"\providecommand\shannonchar[1]{\ifdefined\Umathcode\symbol{"#1}\else\scalebox{0.3}[0.6]{[#1]}\fi}"##;

/// The command for each small letter, and its capital, in Unicode's order.
const GREEK: [(&str, &str); 25] = [
    ("alpha", "A"),
    ("beta", "B"),
    ("gamma", r"\Gamma"),
    ("delta", r"\Delta"),
    ("varepsilon", "E"),
    ("zeta", "Z"),
    ("eta", "H"),
    ("theta", r"\Theta"),
    ("iota", "I"),
    ("kappa", "K"),
    ("lambda", r"\Lambda"),
    ("mu", "M"),
    ("nu", "N"),
    ("xi", r"\Xi"),
    ("mathit{o}", "O"),
    ("pi", r"\Pi"),
    ("rho", "P"),
    ("varsigma", ""),
    ("sigma", r"\Sigma"),
    ("tau", "T"),
    ("upsilon", r"\Upsilon"),
    ("varphi", r"\Phi"),
    ("chi", "X"),
    ("psi", r"\Psi"),
    ("omega", r"\Omega"),
];

pub fn escaped(text: &str) -> String {
    text.nfc()
        .map(|letter| spelt(letter).or_else(|| accented(letter)).unwrap_or_else(|| by_code(letter)))
        .collect()
}

fn by_code(letter: char) -> String {
    let code = u32::from(if letter.is_control() { '\u{fffd}' } else { letter });
    format!(r"\shannonchar{{{code:04X}}}")
}

fn spelt(letter: char) -> Option<String> {
    let command = match letter {
        '\\' => "textbackslash",
        '^' => "textasciicircum",
        '~' => "textasciitilde",
        '<' => "textless",
        '>' => "textgreater",
        '|' => "textbar",
        '`' | '‘' => "textquoteleft",
        '\'' | '’' => "textquoteright",
        '“' => "textquotedblleft",
        '"' | '”' => "textquotedblright",
        '–' => "textendash",
        '—' => "textemdash",
        '…' => "dots",
        'ß' => "ss",
        'æ' => "ae",
        'Æ' => "AE",
        'œ' => "oe",
        'Œ' => "OE",
        'ø' => "o",
        'Ø' => "O",
        'ł' => "l",
        'Ł' => "L",
        'ı' => "i",
        // \$ would call for a font that many installations have only as a bitmap.
        '$' => return Some(r"\textup{\symbol{36}}".into()),
        '{' | '}' | '&' | '#' | '%' | '_' => return Some(format!(r"\{letter}")),
        // Two of these would join into a dash or a quotation mark.
        '-' | ',' => return Some(format!("{letter}{{}}")),
        ' '..='~' => return Some(letter.into()),
        'α'..='ω' => return Some(format!(r"$\{}$", GREEK[letter as usize - 'α' as usize].0)),
        'Α'..='Ρ' | 'Σ'..='Ω' => {
            return Some(format!(r"$\mathrm{{{}}}$", GREEK[letter as usize - 'Α' as usize].1));
        }
        _ => return None,
    };
    Some(format!(r"\{command}{{}}"))
}

/// A Latin letter with one accent.
fn accented(letter: char) -> Option<String> {
    let mut parts = Vec::new();
    decompose_canonical(letter, |part| parts.push(part));
    let [base @ ('a'..='z' | 'A'..='Z'), mark] = parts[..] else { return None };
    let accent = match mark {
        '\u{300}' => '`',
        '\u{301}' => '\'',
        '\u{302}' => '^',
        '\u{303}' => '~',
        '\u{304}' => '=',
        '\u{306}' => 'u',
        '\u{307}' => '.',
        '\u{308}' => '"',
        '\u{30a}' => 'r',
        '\u{30b}' => 'H',
        '\u{30c}' => 'v',
        '\u{323}' => 'd',
        '\u{326}' | '\u{327}' => 'c',
        '\u{331}' => 'b',
        _ => return None,
    };
    let is_dotless = matches!(base, 'i' | 'j') && !matches!(accent, 'b' | 'c' | 'd');
    Some(format!(r"\{accent}{{{}{base}}}", if is_dotless { r"\" } else { "" }))
}
