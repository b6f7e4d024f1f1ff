use proptest::prelude::*;

use super::*;

/// Gives one byte a read, which puts a buffer's end inside every line end.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// The numbers with spaces between them, or the message.
fn read(text: impl AsRef<[u8]>) -> Result<String, String> {
    let list = NumberList::new(Trickle(text.as_ref()));
    let numbers = list.and_then(|list| list.map(|number| Ok(number?.to_string())).collect::<Result<Vec<_>, _>>());
    numbers.map(|numbers| numbers.join(" ")).map_err(|error| error.to_string())
}

fn assert_read(texts: &[&str], numbers: &str) {
    for text in texts {
        for saved in [text.to_string(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")] {
            assert_eq!(read(&saved).as_deref(), Ok(numbers), "{saved:?}");
        }
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(utf16).as_deref(), Ok(numbers), "{text:?} in UTF-16");
    }
}

fn assert_refused(text: &str, message: &str) {
    for saved in [text.to_string(), text.replace('\n', "\r\n")] {
        assert!(read(&saved).is_err_and(|error| error.contains(message)), "{saved:?} gave {:?}", read(&saved));
    }
}

#[test]
fn pasted_lists_give_their_numbers_in_order() {
    let lists = ["8\n10\n11\n", "8, 10, 11", "8,10,11", "8 10 11\n", "8, 10,\n11", "[8, 10, 11]", "{8, 10, 11}"];
    assert_read(&lists, "8 10 11");
    assert_read(&["Dying numbers\n\n8 # the first\n\"10\"\n'11", "# 2007\n8\t10;11"], "8 10 11");
    assert_read(&["8 10\n11 14\n", "8 10\n11\n14"], "8 10 11 14");
    assert_read(&["8 10"], "8 10");
    assert_read(&["8,10,11\n154,299"], "8 10 11 154 299");
}

#[test]
fn a_bfile_gives_its_second_fields() {
    assert_read(&["# A126803\n1 8\n2 10\n\n3 11\n", "0\t8\n1\t10\n2\t11", "n a(n)\n1 8\n2 10\n3 11"], "8 10 11");
    assert_read(&["100 716\n101 720\n"], "716 720");
    assert_read(&["# A126803\n1 8\n"], "8");
    assert_refused("1 8\n2 10\n3 11\n5 18\n", "line 4: '5 18' is not '4 a(4)'");
    assert_refused("1 8\n2 -10\n", "line 2: '-10' is negative");
}

#[test]
fn tables_give_their_number_column_however_they_are_saved() {
    assert_read(
        &[
            "number,fate,lifespan,period,population,census,note\n8,dies,21,1,0,,\n007,grows,,,,yl30:1,\"a, b\"\n",
            "8,dies,21,1,0,,\n007,grows,,,,yl30:1,\n",
            "Fates up to 10;;\n;;\n\"Number\";\"Fate\";\"Note\"\n\"8\";\"dies\";\"two\n\n#lines\"\n;;\n007;grows;\n",
            "sep=;\nname;number\nblock;8\n# a comment\nname;number\n4 eaters;=\"007\"\n",
            "name,number\nblock,8\nboat,007\nTotal,15\n",
            "name\t NUMBER \nblock\t8\n\t\nboat\t'007",
            "My 2 numbers\nnumber\n8\n007",
            "{\"number\":\"8\",\"fate\":\"dies\"}\n{\"number\":\"007\"}\n",
        ],
        "8 007",
    );
    assert_read(&["number,lifespan\n1,6\n2,7\n3,8\n"], "1 2 3");
}

#[test]
fn long_numbers_and_leading_zeros_are_kept() {
    assert_read(&["1234567890123456789012\n007\n"], "1234567890123456789012 007");
}

#[test]
fn digits_that_a_spreadsheet_dropped_are_noticed() {
    let message = "E+18' is not exact: a spreadsheet has dropped digits";
    assert_refused("number,fate\n8,dies\n\n1.23457E+18,dies\n", &format!("line 4: '1.23457{message}"));
    assert_refused("number;fate\n1,23457E+18;dies\n", &format!("line 2: '1,23457{message}"));
    assert_refused("8\n1,23457E+18\n", &format!("line 2: '1,23457{message}"));
    assert_refused("1.23457E+18\n8\n", &format!("line 1: '1.23457{message}"));
    assert_refused("number,fate\n#DIV/0!,dies\n", "line 2: '#DIV/0!' is not a number");
    assert_refused("8\n#N/A\n", "line 2: '#N/A' is not a number");
}

#[test]
fn thousands_separators_are_refused_with_both_readings() {
    let readings = "one number 154299 or the separate numbers 154 and 299";
    for text in ["154,299", "154 299\n", "8,\"154,299\"", "number,fate\n\"154 299\",grows", "8\n154,299\n"] {
        assert_refused(text, readings);
    }
    for text in ["number\n154,299", "number,fate,note\n154,299,grows,", "154\u{a0}299", "\"154,299\"\n8"] {
        assert_refused(text, readings);
    }
    assert!(parse_numbers("154,299").is_err_and(|error| error.to_string().contains(readings)));
    assert_eq!(parse_numbers("8, 10,"), Ok(vec![8.into(), 10.into()]));
    assert!(parse_numbers("18{1}81").is_err());
}

#[test]
fn other_faults_are_refused_with_the_value_and_the_line() {
    for text in ["", " \n\n", "# nothing\n", "number,fate\n", "number\n"] {
        assert_refused(text, "no numbers");
    }
    assert_refused("8\n\n-5\n", "line 3: '-5' is negative");
    assert_refused("12a\n8\n", "line 1: '12a' is not a number");
    assert_refused("8\nten\n", "line 2: 'ten' is not a number");
    assert_refused("start,lifespan\n8,21\n10,12\n", "line 1: 'start,lifespan' is not a number, nor a header");
    assert_refused("name,number\nblock,\n", "line 2: a number needs at least one digit");
    assert_refused("name,number\nboat,2,24\n", "line 2: 'boat,2,24' has more cells");
    assert_refused("number,note\n8,\"open\n10,\n", "line 2: a quote is never closed");
    assert_refused("{\"number\":\"8\"}\n{\"number\":1e30}", "line 2: '{\"number\":1e30}' is not a JSON object");
    assert_refused("[\n{\n\"number\": \"8\"\n}\n]", "line 3: '\"number\": \"8\"' is not a JSON object on one line");
    assert_refused("PK\x03\x04\x14\0", "workbook");
    assert_refused("number,note\n8\0", "line 2: a zero byte");
}

#[test]
fn an_endless_list_streams_and_an_endless_line_is_refused() {
    let endless = b"8\n10\n11\n".chain(io::repeat(b'1'));
    let mut list = NumberList::new(endless).unwrap();
    assert_eq!(list.nth(2).unwrap().unwrap(), 11.into());
    assert!(matches!(list.next(), Some(Err(ListError::LongLine(4)))));
    assert!(list.next().is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_numbers_or_one_line(text in "(number|dies|[0-9]{1,3}|[,; \t\r\n\"'#{}=é-]){0,20}") {
        match read(&text) {
            Ok(numbers) => prop_assert!(numbers.split(' ').all(|number| text.contains(number))),
            Err(message) => prop_assert!(!message.contains(['\n', '\r'])),
        }
    }
}
