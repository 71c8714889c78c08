"""From a Korean Wikipedia dump to a model and its report.

    python scripts/train_wikipedia.py kowiki-latest-pages-articles.xml.bz2

wikiextractor's output works too. With no source, the latest dump is downloaded (about 1.3 GB).
"""

import recipe

if __name__ == "__main__":
    parser = recipe.parser(__doc__, source="kowiki", output="models/kowiki")
    recipe.run(recipe.train_and_report, parser)
