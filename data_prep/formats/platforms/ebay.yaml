# File Exchange and Seller Hub templates, whose `C:` columns are the item specifics.
name: eBay's item specifics
signatures:
  - ['action site ?id .*']
  - [<attribute>]
  - [action, title, "custom ?label( sku)?|condition ?id|start ?price|buy ?it ?now ?price"]
id: ["custom ?label( sku)?|sku", 'id|item ?id|item number']
inner_ids: item ?id|item number
title: [title]
longest_title: 80
sites:  # the Trading API's names. `Country` is where the goods are, not where they are sold.
  en: (?i)Site ?ID=(US|eBayMotors|UK|Ireland|Canada|Australia|India|Malaysia|Philippines|Singapore)\b
  de: (?i)Site ?ID=(Germany|Austria|Switzerland)\b
  fr: (?i)Site ?ID=(France|Belgium_French|CanadaFrench)\b
  nl: (?i)Site ?ID=(Netherlands|Belgium_Dutch)\b
  it: (?i)Site ?ID=Italy\b
  es: (?i)Site ?ID=Spain\b
  pl: (?i)Site ?ID=Poland\b
skip: {relationship: "(?i)compatibility"}
slots:
  category: ['category( name)?', c type|c produktart]  # most files give the category only as a number
  condition: ['condition( ?id)?']
codes:  # 2750 and 4000 mean graded and ungraded for trading cards
  condition: {"20[0-3]0|2500": refurbished, "2990|30[01]0|[56]000": used, "7000": for parts, '\d+': ""}
between_levels: (?<![A-Z]{2})/|\s*>\s*
attributes: ^\*?\s*[Cc]:\s*(?P<name>.+)
public: true
private: >-
  \b(?:country|herstellungsland|ursprungsland|pays|warranty|\w*garantie|prop 65|unit (?:type|quantity)|masseinheit|anzahl
  der einheiten|unite de mesure|custom bundle|modified item|personali[sz]\w*|date|datum)\b
pairs:
  - values: relationship ?details
    packed: '(?P<name>[^=|;]+)=(?P<value>.*?)(?=\||;[^=|;]+=|$)'
between_values: \|
variants: {follows: {relationship: "(?i)variation"}, choices: ;, share_name: true}
