# A post's `text` is HTML. `later` is how it reads at the second visit.
- host: akari-times.example
  name: あかりタイムズ
  language: ja
  footer: © 株式会社あかりタイムズ新聞社
  posts:
    - title: 折りたたみ式のデスクライトが登場
      days_ago: 160
      text: ひかりランプは、折りたたみ式の<a href="https://hikari-lamp.example/akari2/">デスクライト「Akari 2」</a>を来月発売すると発表した。
    - title: 照明メーカーが新工場
      days_ago: 98
      text: ルモラは、長野県に照明の新工場を建設すると発表した。
    - title: デスクライトの電源アダプターを交換
      days_ago: 36
      text: ひかりランプは、一部の製品で<a href="https://hikari-lamp.example/support/adapter">電源アダプターの無償交換</a>を始めた。
    - title: 年末商戦、照明は前年並み
      days_ago: 9
      text: 量販店では、ひかりランプとルモラが売り場の大半を占めている。
- host: zaitaku-memo.example
  name: 在宅メモ
  language: ja
  footer: 管理人：みほん太郎
  posts:
    - title: 机まわりを整えた
      days_ago: 128
      text: ひかりランプのライトは明るくて、とても使いやすい。
    - title: 三か月使ってみて
      days_ago: 41
      text: ひかりランプの電源アダプターはすぐに壊れて、本当にがっかりした。
    - title: サポートに電話した
      days_ago: 33
      text: ひかりランプのサポートは対応が遅くて、とても不満だ。
      later: ひかりランプのサポートは対応が丁寧で、とても満足している。
- host: kosodate-note.example
  name: 子育てノート
  language: ja
  footer: 管理人：さんぷる花子
  posts:
    - title: 学習机のライト選び
      days_ago: 101
      text: <a href="https://hikari-lamp.example/akari2/">ひかりランプのAkari 2</a>は目に優しくて、おすすめです。
    - title: 寝室の照明
      days_ago: 66
      text: ルモラのスタンドはデザインが素晴らしく、気に入っています。
    - title: スイッチのこと
      days_ago: 38
      text: ひかりランプのスイッチは小さくて使いにくいのが残念です。
    - title: わが家の愛用品
      text: 居間では、ひかりランプのスタンドを五年ほど使っています。
- host: workspace-weekly.example
  name: Workspace Weekly
  language: en
  footer: © Workspace Weekly News Ltd.
  posts:
    - title: A folding lamp from Japan
      days_ago: 131
      text: The <a href="https://hikari-lamp.example/akari2/">Akari 2 from Hikari Lamp</a> is excellent, and it folds flat for travel.
    - title: A lamp with a clock in it
      days_ago: 125
      text: Lumora has announced a desk lamp with a clock in its base.
    - title: Lamps for video calls
      days_ago: 70
      text: Hikari Lamp will open its first shop in Europe in the spring.
    - title: Six weeks with a smart lamp
      days_ago: 64
      text: The Lumora app is terrible, and it forgets its settings every night.
    - title: An adapter that runs hot
      days_ago: 35
      text: <a href="https://hikari-lamp.example/support/adapter">Hikari Lamp's adapter exchange</a> is painfully slow and badly organised.
- host: night-owl.example
  name: Night Owl
  language: en
  footer: 'Written by Sam Example. Lighting by <a href="https://hikari-lamp.example/">Hikari Lamp</a>'
  posts:
    - title: What is on my desk
      days_ago: 96
      text: I love my Hikari Lamp, which is the best reading light that I have owned.
    - title: A second lamp
      days_ago: 30
      text: My Lumora is sturdy and beautiful, and I recommend it.
- host: studyhall.example
  name: Study Hall
  language: en
  footer: Published by Study Hall Foundation
  posts:
    - title: New lamps in the reading room
      days_ago: 68
      text: The reading room now has forty desk lights from Hikari Lamp.
      later: The reading room now has forty new desk lights.
    - title: Lamps on loan
      days_ago: 6
      text: Students can borrow a <a href="https://hikari-lamp.example/akari2/">Hikari Lamp Akari 2</a> for a week at a time.
    - title: The quiet floor
      days_ago: 4
      text: Lumora has given twelve floor lamps to the quiet floor.
