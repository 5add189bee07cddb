"""Settings, scenes, timelines and topics. No Qt."""
