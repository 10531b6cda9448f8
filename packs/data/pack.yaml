# yaml-language-server: $schema=../../schemas/pack.schema.json
format: 1
name: io.b3os/data
version: 1.0.1
title: Data
description: >-
  Parse and write CSV and JSON, filter and total rows, search and rewrite text, and work out dates
  and time zones. It needs no account and reaches no host.
keywords: [utilities, transform, offline]
