"""The Generate panel and menu: asking for music, and choosing among the takes."""
