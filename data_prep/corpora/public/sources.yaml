# The public files, each at a fixed commit of a repository that holds a copy.
pricerunner_aggregate.csv:
  url: https://raw.githubusercontent.com/addy9051/PriceRunner_product_categorization/b93ded807b46cfec924eedd84fcf85638687f8cd/pricerunner_aggregate.csv
  sha256: 35b55e774a55da272c349d4bc18aa3eb243691340d8d95d8c199136daf35df10
sortable-products.txt:
  url: https://raw.githubusercontent.com/michaellaszlo/sortable-challenge/f05213553ba827bad1906691f2cb9fd5ca30a709/data/original/products.txt
  sha256: eb1c9daf16f8119251756d6e00669b2fbfe3e45de6e3b4f4b945e11ff7668438
sortable-listings.txt:
  url: https://raw.githubusercontent.com/michaellaszlo/sortable-challenge/f05213553ba827bad1906691f2cb9fd5ca30a709/data/original/listings.txt
  sha256: 31496f6b7550ff77491919c7c50bb0a44762d9d69a632e15ce7d07f12addfb86
myntra.zip:
  url: https://raw.githubusercontent.com/knowrohit/recommendation-using-ResNet50/45ce40e1a9ea04712319cc33a5eb8c05523db50d/styles.csv.zip
  sha256: 2d5c74f249c44da1690bbdd2221e526e57d170eea8260d03605f7446813e92c1
rewe-north.csv:
  url: https://raw.githubusercontent.com/L480/rewe-price-data/3b537515715d3d27a986e5734700de92f5da5470/data/schleswig-holstein.csv
  sha256: 53c29778d0020724630954a9cac55fb2962126eba64ec4778a4a28c1d55a5fef
rewe-south.csv:
  url: https://raw.githubusercontent.com/L480/rewe-price-data/3c250de50cf13c35e0e0c94ce5df580bedeee8e3/data/bavaria.csv
  sha256: 079bae67a4ee9cb49de8587b045aafc50d9d0cc3e922b1eb49283cb9d8cbde9f
cdiscount.zip:
  url: https://raw.githubusercontent.com/wikistat/AI-Frameworks/707f1c5961a852f4f913df2326952b2185341ee3/Text/data/cdiscount_test.csv.zip
  sha256: 68cfec0fccc66dffd1406b562ee9eefbe5b228f9bafca90529058a8dfa135d35
e2e-dataset.zip:
  url: https://raw.githubusercontent.com/themko/thesis/a6a71374b6e771c2120741dd7e8beb4c294cb6aa/data/e2e-dataset.zip
  sha256: 1261064c01907af27e8cc39e0a29a81541f6ab69208c1cbfc1be95afbb49dfac
