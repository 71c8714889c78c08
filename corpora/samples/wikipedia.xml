<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ko">
  <siteinfo>
    <namespaces>
      <namespace key="0" />
      <namespace key="6">파일</namespace>
      <namespace key="14">분류</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>보리차</title>
    <ns>0</ns>
    <revision>
      <text xml:space="preserve">{{음료 정보|재료=[[겉보리]]}}
'''보리차'''({{llang|en|barley tea}})는 볶은 [[보리]]를 끓인 [[차 (음료)|차]]이다.&lt;ref&gt;부엌 수첩&lt;/ref&gt;
[[파일:주전자.jpg|섬네일|끓는 [[주전자]]]]
== 마시는 법 ==
* 여름에는 차게 마신다.
* 겨울에는 따뜻하게 마신다.
== 각주 ==
{{각주}}
[[분류:곡물차]]</text>
    </revision>
  </page>
  <page>
    <title>맥차</title>
    <ns>0</ns>
    <redirect title="보리차" />
    <revision>
      <text xml:space="preserve">#넘겨주기 [[보리차]]</text>
    </revision>
  </page>
  <page>
    <title>토론:보리차</title>
    <ns>1</ns>
    <revision>
      <text xml:space="preserve">사진을 바꾸면 어떨까요?</text>
    </revision>
  </page>
</mediawiki>
