"""One folder per topic; `registry` lists them."""
