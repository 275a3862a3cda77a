category: {names: {it: [categoria]}}
brand: {names: {it: [marca]}}
name: {names: {it: [nome]}}
color: {names: {it: [colore]}}
material: {names: {it: [materiale]}}
