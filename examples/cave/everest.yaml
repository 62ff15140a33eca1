- Name: TilewrightCave
  Version: 1.0.0
  Dependencies:
    - Name: Everest
      Version: 1.0.0
