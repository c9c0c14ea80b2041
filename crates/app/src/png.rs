//! Turns our SVG into PNG, with a font of its own, so that text shows on any machine.

use resvg::tiny_skia::{BYTES_PER_PIXEL, Pixmap, PixmapMut, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver, Options, Resolvers, Tree, fontdb};
use shannon_game::{Error, ErrorKind, Result};

use crate::Stop;

/// Pixels to a unit of the SVG, unless that would pass a limit: enough for print.
const USUAL_SCALE: f64 = 3.0;
/// By default a large picture gets no more pixels than this.
const USUAL_PIXELS: f64 = 16e6;
const MOST_PIXELS: f64 = 100e6;
const LONGEST_SIDE: f64 = 30_000.0;
/// A large picture is painted in bands, and can be stopped between them. Each goes through all the shapes again.
const MOST_BANDS: u32 = 8;
const FEWEST_ROWS: u32 = 512;

pub fn png(svg: &str, width: Option<u32>, stop: Stop) -> Result<Vec<u8>> {
    let needs_more_fonts = !svg.is_ascii();
    let fonts = FontdbResolver::new(move || {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().into());
        if needs_more_fonts {
            fonts.load_system_fonts();
        }
        fonts
    });
    let font = &UntilStopped { fonts, stop };
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers { font, ..Resolvers::default() })
        .map_err(failure)?;
    let size = [tree.size().width(), tree.size().height()].map(f64::from);
    let [across, down] = pixels(size, width)?;
    let mut pixmap = Pixmap::new(across as u32, down as u32).ok_or_else(|| failure("it has no size"))?;
    let transform = Transform::from_scale((across / size[0]) as f32, (down / size[1]) as f32);
    paint(&tree, transform, &mut pixmap, stop)?;
    encode(pixmap).map_err(failure)
}

/// The file names its maker, so that a later picture may replace it.
fn encode(pixmap: Pixmap) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Software".into(), "shannon".into())?;
    encoder.write_header()?.write_image_data(&pixmap.take_demultiplied())?;
    Ok(bytes)
}

fn paint(tree: &Tree, transform: Transform, pixmap: &mut Pixmap, stop: Stop) -> Result<()> {
    let (width, rows) = (pixmap.width(), pixmap.height().div_ceil(MOST_BANDS).max(FEWEST_ROWS));
    let row_bytes = width as usize * BYTES_PER_PIXEL;
    for (index, bytes) in (0..).zip(pixmap.data_mut().chunks_mut(rows as usize * row_bytes)) {
        if stop() {
            return Err(ErrorKind::Stopped.because("the drawing was stopped"));
        }
        let height = (bytes.len() / row_bytes) as u32;
        let mut band = PixmapMut::from_bytes(bytes, width, height).expect("a band has whole rows");
        resvg::render(tree, transform.post_translate(0.0, -((index * rows) as f32)), &mut band);
    }
    Ok(())
}

/// Has no font once it should stop, so that the rest of the text is not set.
struct UntilStopped<'a, R> {
    fonts: R,
    stop: Stop<'a>,
}

impl<R: FontResolver> FontResolver for UntilStopped<'_, R> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        if (self.stop)() { None } else { self.fonts.select_font(font) }
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.fonts.select_fallback(letter, font, used)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.fonts.load(key)
    }
}

fn pixels([width, height]: [f64; 2], wanted: Option<u32>) -> Result<[f64; 2]> {
    let usual =
        USUAL_SCALE.min((USUAL_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let scale = wanted.map_or(usual, |wanted| f64::from(wanted) / width);
    let [across, down] = [width, height].map(|side| (side * scale).round().max(1.0));
    if across.max(down) > LONGEST_SIDE || across * down > MOST_PIXELS {
        return Err(failure(format_args!(
            "it would be {across} by {down} pixels, and the limits are {LONGEST_SIDE} a side and {} million in all",
            MOST_PIXELS / 1e6
        )));
    }
    Ok([across, down])
}

fn failure(cause: impl std::fmt::Display) -> Error {
    ErrorKind::Invalid.because(format!("cannot make the PNG: {cause}"))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    /// A black triangle below the diagonal.
    const SVG: &str =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0V9H9z"/></svg>"#;

    #[test]
    fn bands_join_without_a_seam() {
        let png = png(SVG, Some(1100), &|| false).unwrap();
        let pixmap = Pixmap::decode_png(&png).unwrap();
        for row in 2..1098 {
            assert_eq!([row - 2, row + 2].map(|column| pixmap.pixel(column, row).unwrap().alpha()), [255, 0]);
        }
    }

    #[test]
    fn painting_ends_when_it_should_stop() {
        let calls = AtomicUsize::new(0);
        assert!(png(SVG, Some(1100), &|| calls.fetch_add(1, Relaxed) == 1).is_err());
        assert_eq!(calls.into_inner(), 2);
    }
}
