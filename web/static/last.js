// Deferred scripts run in order, and a page is not drawn until this last one has. So no tap comes too early to be heard.
