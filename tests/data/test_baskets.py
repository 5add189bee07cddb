import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlexplorer.data.files import read_content
from mlexplorer.data.layout import Layout
from mlexplorer.problem import Problem


def read(text, **layout):
    baskets = read_content(text.encode(), "b.csv", "baskets", Layout(**layout))
    return [{baskets.items[n] for n in baskets.basket(b)} for b in range(baskets.count)]


@pytest.mark.parametrize(
    "text",
    [
        "milk,tea,tea\njam,milk,tea\nbread\n",
        "milk; tea;;\r\n\r\njam; Milk ;tea;\r\nbread;;;\r\n",
        "Item 1,Item 2,Item 3\nmilk,tea,\njam,milk,tea\nbread,,\n",
        "Sales of May\n\nmilk,tea\njam,milk,tea\nbread\n",
        "# made by the till\nmilk,tea\njam,milk,tea\nbread\n",
        "T1,milk,tea\nT2,jam,milk,tea\nT3,bread\n",
        'id,items\n1,"milk, tea"\n2,"jam, milk, tea"\n3,bread\n',
        "1,milk\n1,tea\n2,jam\n2,milk\n2,tea\n3,bread\n",
        "Kauf;Ware\n1;milk\n2;jam\n1;tea\n2;milk\n2;tea\n3;bread\n",
        "Sales\nItem,N,Order ID\nmilk,1,a\ntea,2,a\njam,1,b\nmilk,1,b\ntea,1,b\nbread,3,c\n",
        "milk,tea,jam,bread\n1,1,0,0\n1,1,1,0\n0,0,0,1\n",
        ",milk,tea,jam,bread\n0,True,True,False,False\n1,True,True,True,False\n2,,,,True\n",
        "milk,tea,jam,bread\n2,3,0,0\n4,2,5,0\n0,0,0,2\n",
        "customer,purchase\nAnn,milk\nAnn,tea\nBo,jam\nBo,milk\nBo,tea\nCy,bread\n",
        "who,milk,tea,jam,bread\nann,x,x,,\nbob,x,x,x,\ncy,,,,x\n",
    ],
)
def test_forms_of_the_same_baskets(text):
    assert read(text) == [{"milk", "tea"}, {"jam", "milk", "tea"}, {"bread"}]


def test_numbered_items_and_baskets_of_two_stay_lines():
    assert read("1,2,5\n2,4\n3,2\n") == [{"1", "2", "5"}, {"2", "4"}, {"2", "3"}]
    for text in ("1,2,3\n2,3\n3,4,5\n4,1\n", "1 2 3\n2 3\n3 4 5\n4 1\n"):
        assert read(text) == [set("123"), set("23"), set("345"), set("41")]
    assert read("milk,jam\n2,0\n1,2\n0,1\n3,1\n") == [
        {"milk"},
        {"milk", "jam"},
        {"jam"},
        {"milk", "jam"},
    ]
    assert read("milk,tea\nmilk,jam\n") == [{"milk", "tea"}, {"milk", "jam"}]
    assert read("milk,tea\nmilk,jam\n", baskets="pairs") == [{"tea", "jam"}]


def test_a_comma_within_an_item_is_no_separator():
    wanted = [{"jam, red", "milk"}, {"jam, red"}, {"jam, red"}, {"milk"}]
    for separator in ";\t":
        assert read(f"jam, red{separator}milk\njam, red\njam, red\nmilk\n") == wanted
    assert read("jam, milk\njam, tea\nmilk\n") == [{"jam", "milk"}, {"jam", "tea"}, {"milk"}]


def test_a_table_gives_its_categories_and_not_its_measurements():
    rows = [f"{n * 1.5},{n * n},{'ab'[n % 2]}" for n in range(12)]
    assert read("\n".join(["mass,area,kind", *rows])) == [{"kind=a"}, {"kind=b"}] * 6
    assert read("a,b,c\n" + "lo,hi,hi\nhi,lo,hi\n" * 3)[0] == {"a=lo", "b=hi", "c=hi"}


def test_a_stray_word_among_flags_is_named():
    with pytest.raises(Problem, match=r"Line 3 .* “maybe”"):
        read("a,b,c\n1,0,1\n0,maybe,1\n1,1,0\n")


ITEMS = ["milk", "rye bread", "jam, red", "thé"]


@settings(max_examples=150)
@given(
    st.lists(st.sets(st.sampled_from(ITEMS), min_size=1), min_size=1, max_size=12),
    st.sampled_from(["lines", "pairs", "flags"]),
    st.sampled_from(",;\t"),
)
def test_any_layout_reads_back(baskets, layout, separator):
    baskets = [set(ITEMS), *baskets]
    rows = {
        "lines": map(sorted, baskets),
        "pairs": [("order", "item"), *((n, i) for n, b in enumerate(baskets) for i in sorted(b))],
        "flags": [ITEMS, *([int(item in basket) for item in ITEMS] for basket in baskets)],
    }[layout]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    assert read(text.getvalue()) == baskets


def test_a_line_of_words_over_a_column_of_numbers_is_a_header():
    baskets = read("who,age,pet\na,20,cat\nb,21,dog\nc,22,cat\nd,23,dog\ne,24,cat\n")
    assert baskets == [{"pet=cat"}, {"pet=dog"}] * 2 + [{"pet=cat"}]
