"""An offline tour of the real pipeline. The companies, prices and model replies here are made up."""
