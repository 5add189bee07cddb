import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from mlexplorer.models import tfidf

DOCUMENTS = st.lists(
    st.lists(st.sampled_from("abcdef"), max_size=9), min_size=1, max_size=7
).filter(any)


@given(DOCUMENTS, st.sampled_from(["count", "log", "binary"]))
def test_weights_and_cosines_match_scikit_learn(documents, form):
    reference = TfidfVectorizer(analyzer=list, sublinear_tf=form == "log", binary=form == "binary")
    wanted = reference.fit_transform(documents).toarray()
    counts = tfidf.count_terms(documents)
    idf = tfidf.inverse_document_frequency(counts.document_frequency, len(documents), smooth=True)
    tf = tfidf.term_frequency(counts.count, counts.lengths[counts.document], form)
    weights = tf * idf[counts.term]
    table = counts.dense(tfidf.unit_rows(counts, weights), *map(np.arange, wanted.shape))
    assert table == pytest.approx(wanted)
    query = np.arange(len(idf)) + 1.0
    assert tfidf.cosines(counts, weights, query) == pytest.approx(
        cosine_similarity(wanted, [query])[:, 0]
    )
