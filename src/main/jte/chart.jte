@import furlong.output.Axis
@import furlong.output.Chart
@import furlong.output.Drawing
@import furlong.output.Page
@param Page page
@param Chart chart
!{var drawings = page.drawings(chart);}
!{boolean tall = drawings.stream().anyMatch(each -> each.lane().y() != null);}
<figure class="${tall ? "tall" : "low"}">
<figcaption>${Page.text(chart.caption())}</figcaption>
@if(!chart.legend().isEmpty())
  <ul class="legend">
  @for(int series = 0; series < page.first(chart.legend()).size(); series++)
    <li><svg width="16" height="16" aria-hidden="true" class="${Drawing.colour(series)}">
    @if(chart.hasBars())
      <rect width="16" height="16"></rect><rect width="16" height="16" fill="${Drawing.pattern(series)}"></rect>
    @elseif(chart.isLine(series))
      <line class="line" x2="16" y1="8" y2="8"></line>
    @else
      <use href="${Drawing.shape(series)}" x="8" y="8"></use>
    @endif
    </svg>${Page.text(chart.legend().get(series))}</li>
  @endfor
  </ul>
@endif
@for(Drawing drawing : drawings)
  @if(drawing.lane().isHeading())
    <p class="group">${Page.text(drawing.lane().label())}</p>
  @else
    @template.lane(drawing = drawing)
  @endif
@endfor
<div class="lane axis" aria-hidden="true"><svg width="100%" height="38">
@for(Axis.Tick tick : chart.x().shownTicks())
  !{double share = chart.x().share(tick.value());}
  <text x="${Drawing.percent(share)}" y="14" text-anchor="${share < 0.03 ? "start" : share > 0.97 ? "end" : "middle"}">${Page.text(tick.label())}</text>
@endfor
<text x="50%" y="32" text-anchor="middle">${Page.text(chart.x().title())}</text>
</svg></div>
@template.aside(text = page.leftOut(chart.lanes(), "row"))
@if(drawings.stream().anyMatch(each -> each.marks().size() < each.lane().marks().size()))
  @template.aside(text = "Summarised: an even sample of the points is drawn.")
@endif
</figure>
