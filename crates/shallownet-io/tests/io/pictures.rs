//! Text art and PNG files.

use std::path::Path;

use png::{BitDepth, ColorType};
use shallownet_io::{ReadOptions, read};

use crate::support::{assert_says, check, check_under, joined, notes, refusal, show, text};

const T_AND_L: &str =
    "r1c1=1 1; r1c2=1 0; r1c3=1 0; r2c1=0 1; r2c2=1 0; r2c3=0 0; r3c1=0 1; r3c2=1 1; r3c3=0 1";

#[test]
fn art_reads_alike_however_it_is_typed() {
    let labelled = format!("{T_AND_L}; label:T|L");
    let ways = [
        "T\n###\n.#.\n.#.\n\nL\n#..\n#..\n###\n",
        "\u{feff}T:\r\n###\r\n.#.\r\n.#.\r\nL:\r\n#..\r\n#..\r\n###",
        "```\n# T\n  ***\n  -*-\n  -*-\n\n\n# L\n  *--\n  *--\n  ***\n```\n",
        "T\n###\n #\n #\n\nL\n#\n#\n###\n",
        "T\n# # #\n. # .\n. # .\n\nL\n# . .\n# . .\n# # #\n",
        "T\n111\n010\n010\n\nL\n100\n100\n111\n",
        "T\n1 1 1\n0 1 0\n0 1 0\n\nL\n1 0 0\n1 0 0\n1 1 1\n",
        "T\nXXX\nOXO\nOXO\n\nL\nXOO\nXOO\nXXX\n",
        "Two letters\n\nT\n■■■\n□■□\n□■□\n\nL\n■□□\n■□□\n■■■\n",
        "T\n1 1 1\n-1 1 -1\n-1 1 -1\n\nL\n1 -1 -1\n1 -1 -1\n+1 1 1\n",
        "T\n1,1,1\n0,1,0\n0,1,0\n\nL\n1，0，0\n1,0,0\n1,1,1\n",
        "T    L\n###  #..\n.#.  #..\n.#.  ###\n",
    ];
    check(&ways.map(|art| (art, labelled.as_str())));
    check(&[
        ("###\n.#.\n.#.\n\n#..\n#..\n###\n", T_AND_L),
        ("1\n111\n010\n010\n\n0\n100\n100\n111\n", &format!("{T_AND_L}; label:1|0")),
        ("a\n#.\n?#\n\nA\n.#\n##\n", "r1c1=1 0; r1c2=0 1; r2c1=_ 1; r2c2=1 1; label:a|A"),
    ]);
    assert_says(&notes(ways[5]), &["2 pictures", "`delimiter`"]);
    assert_says(&notes(ways[8]), &["line 1", "Two letters"]);
}

#[test]
fn tables_are_not_taken_for_art() {
    check(&[
        ("rain\n0.0\n0.0\n0.0\n2.5\n0.0\n0.0\n0.0\n", "rain=0 0 0 2.5 0 0 0"),
        (
            "a,b,c\n1,0,0\n0,1,0\n0,0,1\n\na,b,c\n1,1,0\n0,1,1\n1,1,1\n",
            "a=1 0 0 1 0 1; b=0 1 0 1 1 1; c=0 0 1 0 1 1",
        ),
        ("bits\n110\n101\n111\n", "bits=110 101 111"),
        ("a b y\n0 0 0\n0 1 0\n1 1 1\n", "a=0 0 1; b=0 1 1; y=0 0 1"),
        ("a b c\n# . #\n. # .\n# # .\n", "a:#|.|#; b:.|#|#; c:#|.|."),
    ]);
    let table = ReadOptions { header: Some(true), ..ReadOptions::default() };
    check_under(&table, &[("stars\n**-\n*--\n", "stars:**-|*--")]);
}

#[test]
fn a_last_picture_that_is_the_sum_of_the_others_is_kept() {
    let art = "a\n##..\n....\n\nb\n..##\n....\n\nc\n....\n####\n\nTotal\n####\n####\n";
    assert_eq!(text(art).table.rows(), 4);
}

#[test]
fn faulty_art_is_refused_by_its_line() {
    let first = "T\n###\n.#.\n.#.\n\nL\n";
    assert_says(&refusal(format!("{first}#..\n#.\n###\n")), &["line 8 has 2 pixels", "have 3"]);
    assert_says(&refusal(format!("{first}#..\n#,.\n###\n")), &["line 8 has ','"]);
    assert_says(&refusal(format!("{first}#..\n###\n")), &["line 7", "2 high", "line 2", "3 high"]);
    assert_says(&refusal(("#.".repeat(65) + "\n").repeat(130)), &["130 wide", "16384"]);
}

fn save(path: &Path, [width, height]: [u32; 2], kind: (ColorType, BitDepth), bytes: &[u8]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), width, height);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if kind.0 == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0][..]);
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
}

const GREY: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Eight);

#[test]
fn every_kind_of_png_gives_its_darkness() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, kind, bytes: &[u8]| save(&folder.path().join(name), [2, 1], kind, bytes);
    put("a_10.png", GREY, &[0, 204]);
    put("a_2.PNG", (ColorType::Grayscale, BitDepth::One), &[0b0100_0000]);
    put("b (1).png", (ColorType::Rgb, BitDepth::Eight), &[255, 0, 0, 255, 255, 255]);
    put("c/x.png", (ColorType::Rgba, BitDepth::Eight), &[0, 0, 0, 51, 0, 0, 0, 0]);
    put("c/y.png", (ColorType::Grayscale, BitDepth::Sixteen), &[0, 0, 255, 255]);
    put("d.png", (ColorType::Indexed, BitDepth::Eight), &[0, 1]);
    std::fs::write(folder.path().join("notes.txt"), "").unwrap();
    std::fs::write(folder.path().join("._a_2.png"), "").unwrap();
    let reading = read(folder.path(), &ReadOptions::default()).unwrap();
    assert_eq!(
        show(&reading.table),
        "r1c1=1 1 0.701 0.2 1 0; r1c2=0 0.2 0 0 0 1; \
         file:a_2.PNG|a_10.png|b (1).png|c/x.png|c/y.png|d.png; label:a|a|b|c|c|d"
    );
    assert_eq!(joined(&reading.notes), "skipped what is not a PNG file: \"notes.txt\"");
    let alone = read(folder.path().join("a_10.png"), &ReadOptions::default()).unwrap();
    assert_eq!(show(&alone.table), "r1c1=1; r1c2=0.2; label:a");
}

#[test]
fn a_faulty_png_is_refused_by_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || read(folder.path(), &ReadOptions::default()).unwrap_err().to_string();
    assert_says(&refusal(), &["no PNG file"]);
    let second = folder.path().join("b.png");
    save(&folder.path().join("a.png"), [2, 2], GREY, &[0; 4]);
    save(&second, [4, 1], GREY, &[0; 4]);
    assert_says(&refusal(), &["b.png: it is 4 wide and 1 high", "a.png is 2 wide and 2 high"]);
    save(&second, [200, 100], GREY, &[0; 20_000]);
    assert_says(&refusal(), &["b.png", "200 wide", "16384"]);
    std::fs::write(&second, &std::fs::read(folder.path().join("a.png")).unwrap()[..45]).unwrap();
    assert_says(&refusal(), &["b.png", "as PNG"]);
}
