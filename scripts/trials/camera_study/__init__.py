"""How well, how soon and how cheaply the camera reads rendered throws."""
