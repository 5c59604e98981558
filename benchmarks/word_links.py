"""Word links between English and Japanese: `python benchmarks/word_links.py DATA_FOLDER`.

The sample is 18 rows of gold/en-ja, three drawn from each work's 1:1 rows. It is model-labelled,
before the links were seen: each English word that one Japanese word or phrase renders.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

from aligner_data import read_set
from textalign.operations.linking import word_links

SAMPLE = """
dog-of-flanders-1 47 102 But=しかし Patrasche=パトラッシュ beyond=届かない reach=手の届か
  any=どんな torture=拷問 curses=悪態
dog-of-flanders-1 71 156 Patrasche=パトラッシュ lay=横たわり pondering=物思いにふけっ grave=まじめ
  tender=優しい brown=茶色い eyes=目 watching=見つめ movements=動き friends=友人
dog-of-flanders-1 21 61 Patrasche=パトラッシュ dead=死ぬ gone=とりあげ from=から them=二人
  they=二人 must=ちがい laid=倒れ died=死ん
dog-of-flanders-2 71 102 Patrasche=パトラッシュ eyes=目 watching=見守っ movements=すること
dog-of-flanders-2 81 118 fashioned=つくりなおし cart=車 Patrasche=犬 every=毎朝 morning=毎朝
  life=命
dog-of-flanders-2 3 8 They=ふたり both=ふたり same=おなじ age=年 length=年数 years=年数 one=一方
  still=まだ young=子供 other=一方 already=すでに old=老犬
maelstrom-1 55 140 When=とき stream=潮流 most=最も boisterous=劇しく fury=力 heightened=助長
  storm=暴風 dangerous=危険 Norway=諾威 mile=哩
maelstrom-1 64 153 forty=四十 fathoms=ノツト only=過ぎない portions=一部分 channel=海峡 close=近い
  shore=岸 either=どちらか Moskoe=モスコエ or=又は Lofoden=ロフオツデン
maelstrom-1 28 75 between=間 Moskoe=モスコエ Vurrgh=ウルグ Otterholm=オツテルホルム
  Flimen=フリイメン Sandflesen=サンドフレエゼン Stockholm=ストツクホルム
maelstrom-2 47 63 We=私ども Norwegians=ノルウェー人 call=言っ Moskoe=モスケー ström=ストロム
  island=島 midway=真ん中
maelstrom-2 48 64 ordinary=普通 accounts=記述 this=この vortex=渦巻 no=なかっ means=少しも
  prepared=覚悟 me=私 saw=見
maelstrom-2 7 12 look=見下ろし this=こんな little=小さい cliff=崖 giddy=眩暈
silver-blaze-1 77 76 Now=ところで you=お前 not=まい proud=見栄 earn=儲かる price=お金 new=新らしい
  dress=着物
silver-blaze-1 82 80 begun=かけ tell=話し stranger=男 came=来 again=また
silver-blaze-1 11 11 I=僕,私 go=行っ not=なけれ if=ば way=差支え said=いっ
silver-blaze-2 64 71 maid=女中 carried=提げ lantern=角灯 very=たいへん dark=暗い path=道
  open=広がる moor=荒野
silver-blaze-2 68 74 She=女 most=とりわけ impressed=印象 however=ところが extreme=ひどく
  pallor=青ざめ face=顔色 nervousness=不審 manner=挙動
silver-blaze-2 8 9 Yet=とはいえ silent=黙り he=友 I=私 knew=わかり perfectly=丸
  brooding=考えを巡らせ
"""


def main(data: Path) -> None:
    works = {work.name: work.texts for work in read_set(data, "en-ja", ("en", "ja"))}
    made = right = wanted = found = 0
    for entry in re.split(r"\n(?=\S)", SAMPLE.strip()):
        name, i, j, *labels = entry.split()
        english, japanese = works[name][0][int(i)], works[name][1][int(j)]
        partners = dict(label.split("=") for label in labels)
        columns = word_links(english, japanese, "en", "ja").columns
        links = [(c.a.of(english), c.b.of(japanese)) for c in columns if c.a and c.b]
        good = [
            word
            for word, partner in links
            if any(
                partner in form or form in partner for form in partners.get(word, "?").split(",")
            )
        ]
        made, right = made + len(links), right + len(good)
        wanted, found = wanted + len(partners), found + len(set(good))
    print(f"Precision {right / made:.0%} of {made} links; recall {found / wanted:.0%} of {wanted}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
