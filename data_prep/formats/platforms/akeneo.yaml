# A column is `attribute-locale-channel`, and a cell holds an option's code. Categories are codes too, so they stay out.
name: Akeneo's product CSV
signatures:
  - [sku|uuid|identifier, family, enabled]
  - [code, family variant]
id: [sku|identifier|code, uuid]
title: ["name {lang} \\w\\w", "name {lang} \\w\\w \\w+", name]
attributes: (?i)^(?P<name>[a-z_]+)$
private: ^(categories|family|name)$
units: {LITER: l, MILLILITER: ml, GRAM: g, KILOGRAM: kg, MILLIMETER: mm, CENTIMETER: cm, METER: m, INCH: in, WATT: W}
between_values: ","
variants: {parent: [parent], parent_as: {code: "{}"}}
