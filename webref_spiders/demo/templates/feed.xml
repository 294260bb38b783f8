<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>Alerts: desk lamps</title><link>https://alerts.example/</link><description>New pages about desk lamps</description>
{% for url, title in titles.items() %}
<item><title>{{ title }}</title><link>{{ url }}</link></item>
{% endfor %}
</channel></rss>
