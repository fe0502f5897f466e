@import furlong.output.Axis
@import furlong.output.Drawing
@import furlong.output.Page
@param Page page
@param Axis axis
@param boolean titled
<div class="lane axis" aria-hidden="true"><svg width="100%" height="${titled ? 38 : 20}">
@for(Axis.Tick tick : axis.shownTicks())
  !{double share = axis.share(tick.value());}
  <text x="${Drawing.percent(share)}" y="14" text-anchor="${share < 0.03 ? "start" : share > 0.97 ? "end" : "middle"}">${page.text(tick.label())}</text>
@endfor
@if(titled)
  <text x="50%" y="32" text-anchor="middle">${page.text(axis.title())}</text>
@endif
</svg></div>
